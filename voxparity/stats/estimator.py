"""A gap between two groups, and what becomes of it without each speaker, for many contrasts at once."""

from dataclasses import dataclass, replace

import numpy as np

from voxparity.stats.arrays import Array, Groups, divide, group_by
from voxparity.stats.design import A, B, Design


@dataclass(frozen=True)
class Estimate:
    value: Array  # Per contrast: side A's rate minus side B's.
    rates: Array  # Per contrast and side.
    shift: Array  # Per member: the value without them, minus the value.
    is_counted: Array  # Per member.
    weight: Array  # Per row: its share of its side's rate.
    residual: Array  # Per row: its weight, times how far its rate lies above that of its side.

    def minus(self, other: "Estimate") -> "Estimate":
        """The change between two systems on the same design."""
        return replace(
            self,
            value=self.value - other.value,
            rates=self.rates - other.rates,
            shift=self.shift - other.shift,
            weight=(self.weight + other.weight) / 2,
            residual=self.residual - other.residual,
        )


def estimate_plain(design: Design, errors: Array, words: Array) -> Estimate:
    """Each side's errors over its words. With one side only, the value is its rate."""
    members, sides = design.members, design.member_sides
    own_errors, own_words = members.sum(errors), members.sum(words)
    is_counted = own_words > 0
    side_errors, side_words = sides.sum(own_errors), sides.sum(own_words)
    rates = divide(side_errors, side_words)
    has_others = sides.sum(is_counted)[sides.index] > is_counted
    without = divide(
        side_errors[sides.index] - own_errors, (side_words[sides.index] - own_words) * has_others
    )
    shift = (without - rates[sides.index]) * (1 - 2 * (sides.index % 2))
    scale = divide(np.ones(1), side_words, 0)[design.sides.index]
    residual = (errors - np.nan_to_num(rates)[design.sides.index] * words) * scale
    rates = rates.reshape(-1, 2)
    value = rates[:, A] - rates[:, B] if design.side_count == 2 else rates[:, A]
    return Estimate(value, rates, shift, is_counted, words * scale, residual)


def estimate_adjusted(design: Design, errors: Array, words: Array) -> Estimate:
    """The mean of the gaps within strata, each weighted by how far the two sides overlap there."""
    strata = group_by(design.contrasts.index, design.stratum)
    parts = group_by(design.members.index, design.stratum)  # One member's speech in one stratum.
    by_contrast = Groups(strata.pick(design.contrasts.index), design.contrasts.size)
    by_member = Groups(parts.pick(design.members.index), design.members.size)
    stratum, side = parts.pick(strata.index), parts.pick(design.side)
    by_side = Groups(2 * stratum + side, 2 * strata.size)

    own_errors, own_words = parts.sum(errors), parts.sum(words)
    all_errors, all_words = by_side.sum(own_errors), by_side.sum(own_words)
    rates = divide(all_errors, all_words, 0)
    overlap = _overlap(all_words[A::2], all_words[B::2])
    weighted_gap = overlap * (rates[A::2] - rates[B::2])
    total_overlap, total_gap = by_contrast.sum(overlap), by_contrast.sum(weighted_gap)
    value = divide(total_gap, total_overlap)

    own, opposite = by_side.index, by_side.index ^ 1
    # Counting, unlike subtracting floats, tells exactly when a stratum or a contrast is left empty.
    words_left = (all_words[own] - own_words) * (by_side.sum(own_words > 0)[own] > (own_words > 0))
    overlap_left = _overlap(words_left, all_words[opposite])
    gap_left = (divide(all_errors[own] - own_errors, words_left, 0) - rates[opposite]) * (1 - 2 * side)
    contrast = design.member_contrasts.index
    strata_lost = by_member.sum((overlap[stratum] > 0) & (overlap_left == 0))
    is_defined = by_contrast.sum(overlap > 0)[contrast] > strata_lost
    without = divide(
        total_gap[contrast] + by_member.sum(overlap_left * gap_left - weighted_gap[stratum]),
        (total_overlap[contrast] + by_member.sum(overlap_left - overlap[stratum])) * is_defined,
    )

    row_side = 2 * strata.index + design.side
    scale = divide(np.repeat(divide(overlap, total_overlap[by_contrast.index], 0), 2), all_words, 0)[row_side]
    side_rates = [divide(by_contrast.sum(overlap * rates[s::2]), total_overlap) for s in (A, B)]
    return Estimate(
        value,
        np.column_stack(side_rates),
        without - value[contrast],
        by_member.sum(own_words) > 0,
        words * scale,
        (errors - rates[row_side] * words) * scale,
    )


def _overlap(words_a: Array, words_b: Array) -> Array:
    return divide(words_a * words_b, words_a + words_b, 0)

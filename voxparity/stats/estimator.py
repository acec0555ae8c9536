"""A gap between two groups, and what becomes of it without each speaker, for many contrasts at once."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from voxparity.stats.arrays import Array, Groups, divide, group_by

A, B = 0, 1


@dataclass(frozen=True)
class Design:
    """Who is set against whom. Each array has one entry per row of counts.

    A member is one speaker on one side of one contrast.
    """

    contrasts: Groups
    side: Array  # A or B.
    person: Array
    is_named: Array  # The rows of a side that lack a speaker id count as a single member.
    stratum: Array
    episode: Array  # 0 when unknown.
    has_two_sides: bool = True

    @cached_property
    def sides(self) -> Groups:
        return Groups(2 * self.contrasts.index + self.side, 2 * self.contrasts.size)

    @cached_property
    def members(self) -> Groups:
        return group_by(self.sides.index, self.person)

    @cached_property
    def member_sides(self) -> Groups:
        return Groups(self.members.pick(self.sides.index), self.sides.size)

    @cached_property
    def member_contrasts(self) -> Groups:
        return Groups(self.member_sides.index // 2, self.contrasts.size)

    @cached_property
    def twins(self) -> tuple[Array, Array]:
        """The two members of each speaker who is on both sides of a contrast."""
        people = group_by(self.member_contrasts.index, self.members.pick(self.person))
        member = np.full((people.size, 2), -1)
        member[people.index, self.member_sides.index % 2] = np.arange(self.members.size)
        both = member[(member[:, A] >= 0) & (member[:, B] >= 0)]
        return both[:, A], both[:, B]

    def per_side(self, member_values: Array) -> Array:
        """Totals, with a row for each contrast and a column for each side."""
        return self.member_sides.sum(member_values).reshape(-1, 2)


@dataclass(frozen=True)
class Estimate:
    value: Array  # Per contrast: side A's rate minus side B's.
    rates: Array  # Per contrast and side.
    shift: Array  # Per member: the value without them, minus the value.
    weight: Array  # Per member: their share of their side's rate.
    is_counted: Array  # Per member.

    def minus(self, other: "Estimate") -> "Estimate":
        """The change between two systems on the same design."""
        return replace(
            self,
            value=self.value - other.value,
            rates=self.rates - other.rates,
            shift=self.shift - other.shift,
            weight=(self.weight + other.weight) / 2,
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
    weight = divide(own_words, side_words[sides.index], 0)
    rates = rates.reshape(-1, 2)
    value = rates[:, A] - rates[:, B] if design.has_two_sides else rates[:, A]
    return Estimate(value, rates, shift, weight, is_counted)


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

    weight = by_member.sum(overlap[stratum] * divide(own_words, all_words[own], 0))
    side_rates = [divide(by_contrast.sum(overlap * rates[s::2]), total_overlap) for s in (A, B)]
    return Estimate(
        value,
        np.column_stack(side_rates),
        without - value[contrast],
        divide(weight, total_overlap[contrast], 0),
        by_member.sum(own_words) > 0,
    )


def _overlap(words_a: Array, words_b: Array) -> Array:
    return divide(words_a * words_b, words_a + words_b, 0)

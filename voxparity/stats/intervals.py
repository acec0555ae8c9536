"""Standard errors from the jackknife over speakers, and whether they can be trusted."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from voxparity.stats.arrays import Array, Columns, Groups, divide
from voxparity.stats.estimator import A, B, Design, Estimate
from voxparity.stats.measures import Measure

FEWEST_SPEAKERS = 10
THIN_SPEAKERS = 30
ROUNDING = 1e-9

NO_IDS = "no speaker ids"
NO_GROUP = "a group has no speaker"
NO_STRATUM = "the groups share no stratum"
TOO_FEW = f"fewer than {FEWEST_SPEAKERS} effective speakers in a group"
ONE_SPEAKER = "the result rests on one speaker"
NO_SPREAD = "every speaker has the same rate"


@dataclass(frozen=True)
class Inference:
    """One entry per contrast. `reason` says why there can be no verdict, and is otherwise None."""

    value: Array
    error: Array
    freedom: Array
    speakers: Array  # Per side, as is `effective`.
    effective: Array
    reason: Array

    def reach(self, probability: float) -> Array:
        return np.asarray(stdtrit(self.freedom, probability) * self.error)

    def columns(self) -> Columns:
        reach = self.reach(0.975)
        return {
            "value": self.value,
            "ci_low": self.value - reach,
            "ci_high": self.value + reach,
            "p_value": 2 * stdtr(self.freedom, -np.abs(self.value / self.error)),
            "largest_plausible": np.abs(self.value) + self.reach(0.95),
            "detectable_gap": reach + self.reach(0.8),
            "reason": self.reason,
        }


def infer(design: Design, estimate: Estimate, measure: Measure) -> Inference:
    sides = 2 if design.has_two_sides else 1
    counted = design.per_side(estimate.is_counted)
    is_named = design.members.pick(design.is_named)
    speakers = design.per_side(estimate.is_counted & is_named)
    effective = divide(np.ones(1), design.per_side(estimate.weight**2), 0)

    shift = (
        estimate.shift
        * np.sqrt(divide(np.maximum(counted - 1, 0), counted)).ravel()[design.member_sides.index]
    )
    variances, sizes = design.per_side(shift**2)[:, :sides], effective[:, :sides]
    apart = variances.sum(axis=1)
    freedom = divide(apart**2, divide(variances**2, sizes - 1).sum(axis=1))
    variance = apart + 2 * _between_twins(design, shift)
    # Speakers heard on both sides are one observation, not two.
    freedom /= 1 + _between_twins(design, estimate.weight) * np.sqrt(effective[:, A] * effective[:, B])
    if not measure.is_pooled:
        variance *= np.maximum(1, divide(_equal_spread_variance(variances, sizes), apart, 1))
    error = np.sqrt(np.maximum(variance, 0))

    fewest = sizes.min(axis=1)
    lacks_ids = ((speakers == 0) & (design.per_side(~is_named) > 0)).any(axis=1)
    refusals = {
        NO_IDS: lacks_ids,
        NO_GROUP: (speakers[:, :sides] == 0).any(axis=1),
        NO_STRATUM: np.isnan(estimate.value),
        TOO_FEW: fewest < FEWEST_SPEAKERS - ROUNDING,
        ONE_SPEAKER: np.isnan(error),
        NO_SPREAD: error < ROUNDING,
    }
    reason = np.select(list(refusals.values()), [np.array(r, object) for r in refusals], np.array(None))
    is_undefined = lacks_ids | (fewest < 1 + ROUNDING) | refusals[NO_SPREAD]
    error[is_undefined] = np.nan
    return Inference(estimate.value, error, np.maximum(freedom, 1), speakers, effective, reason)


def _between_twins(design: Design, values: Array) -> Array:
    a, b = design.twins
    return Groups(design.member_contrasts.index[a], design.contrasts.size).sum(values[a] * values[b])


def _equal_spread_variance(variances: Array, sizes: Array) -> Array:
    """A floor for the variance: a small group of skewed rates often looks steadier than it is."""
    spread = divide((sizes * (sizes - 1) * variances).sum(axis=1), (sizes - 1).sum(axis=1))
    return np.asarray(spread * divide(np.ones(1), sizes).sum(axis=1))

"""Standard errors from the jackknife over speakers, and whether they can be trusted."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from voxparity.stats.arrays import Array, Columns, Groups, divide
from voxparity.stats.design import A, B, Design
from voxparity.stats.episodes import episode_variance
from voxparity.stats.estimator import Estimate
from voxparity.stats.measures import Measure

FEWEST_SPEAKERS = 10
GUARDED_POOLED_SPEAKERS = 20
THIN_SPEAKERS = 30
ROUNDING = 1e-9

NO_IDS = "no speaker ids"
NO_GROUP = "a group has no speaker"
NO_STRATUM = "the groups share no stratum"
TOO_FEW = f"fewer than {FEWEST_SPEAKERS} effective speakers in a group"
NO_SPREAD = "nothing varies between speakers"
APART = "each group is heard in a single episode of its own"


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

    def rate_interval(self) -> tuple[Array, Array]:
        """For one group's rate, where a verdict could be given. The log scale follows the skew of WERs."""
        factor = np.exp(divide(self.reach(0.975), self.value * ~self.reason.astype(bool)))
        return self.value / factor, self.value * factor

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
    is_named = design.members.pick(design.is_named)
    speakers = design.per_side(estimate.is_counted & is_named)
    weight = design.members.sum(estimate.weight)
    effective = divide(np.ones(1), design.per_side(weight**2), 0)
    variance, freedom = _speaker_variance(design, estimate, weight, effective, measure)
    shared = episode_variance(design, estimate, variance)
    error = np.sqrt(variance + shared.variance)
    freedom = np.maximum(1 / (1 / freedom + shared.imprecision), 1)

    fewest = effective[:, : design.side_count].min(axis=1)
    refusals = {
        NO_IDS: ((speakers == 0) & (design.per_side(~is_named) > 0)).any(axis=1),
        NO_GROUP: (speakers[:, : design.side_count] == 0).any(axis=1),
        NO_STRATUM: np.isnan(estimate.value),
        TOO_FEW: fewest < FEWEST_SPEAKERS - ROUNDING,
        NO_SPREAD: ~(error > ROUNDING),
        APART: shared.is_confounded,
    }
    reason = np.select(list(refusals.values()), [np.array(r, object) for r in refusals], np.array(None))
    error[(fewest < 1 + ROUNDING) | refusals[NO_SPREAD] | refusals[APART]] = np.nan
    return Inference(estimate.value, error, freedom, speakers, effective, reason)


def _speaker_variance(
    design: Design, estimate: Estimate, weight: Array, effective: Array, measure: Measure
) -> tuple[Array, Array]:
    """The jackknife variance, and its degrees of freedom after Welch and Satterthwaite."""
    counted = design.per_side(estimate.is_counted).ravel()
    shift = estimate.shift * np.sqrt(divide(counted - 1, counted))[design.member_sides.index]
    variances, sizes = design.per_side(shift**2)[:, : design.side_count], effective[:, : design.side_count]
    independent = variances.sum(axis=1)
    freedom = divide(independent**2, divide(variances**2, sizes - 1).sum(axis=1))
    # A speaker heard on both sides is one observation, not two.
    variance = np.maximum(independent + 2 * _between_twins(design, shift), 0)
    freedom /= 1 + _between_twins(design, weight) * np.sqrt(effective[:, A] * effective[:, B])
    is_guarded = (sizes.min(axis=1) < GUARDED_POOLED_SPEAKERS) | (not measure.is_pooled)
    guard = np.maximum(1, divide(_equal_spread_variance(variances, sizes), independent, 1))
    return variance * np.where(is_guarded, guard, 1), freedom


def _between_twins(design: Design, values: Array) -> Array:
    a, b = design.twins
    return Groups(design.member_contrasts.index[a], design.contrasts.size).sum(values[a] * values[b])


def _equal_spread_variance(variances: Array, sizes: Array) -> Array:
    """A floor for the variance: a small group of skewed rates often looks steadier than it is."""
    spread = divide((sizes * (sizes - 1) * variances).sum(axis=1), (sizes - 1).sum(axis=1))
    return np.asarray(spread * divide(np.ones(1), sizes).sum(axis=1))

"""What shared episodes add to a variance that takes speakers as independent.

A noisy studio raises the WER of everyone in it. That cancels out of a gap while the groups are spread alike
over episodes, and does not when they keep to their own.
"""

from dataclasses import dataclass

import numpy as np

from voxparity.stats.arrays import Array, divide
from voxparity.stats.design import Design
from voxparity.stats.estimator import Estimate

# Under this, the variance is at most 5% short even if episodes are the only thing that varies.
HARMLESS_CLUSTERING = 0.05
NO_INFORMATION = 1e-9


@dataclass(frozen=True)
class EpisodeVariance:
    """One entry per contrast."""

    variance: Array
    imprecision: Array  # To add to the reciprocal of the degrees of freedom.
    is_confounded: Array


def episode_variance(design: Design, estimate: Estimate, speaker_variance: Array) -> EpisodeVariance:
    """Estimate the variance between episodes by the method of moments, and count what is left uncancelled."""
    company = design.company

    def total(party_values: Array) -> Array:
        return company.contrasts.sum(company.episodes.sum(party_values))

    visit_weight, visit_residual = company.visits.sum(estimate.weight), company.visits.sum(estimate.residual)
    weight, own_weight = company.parties.sum(visit_weight), company.parties.sum(visit_weight**2)
    # The coefficient of the episode variance in the estimate's variance, and the part already counted.
    exposure = company.contrasts.sum(company.episodes.sum(weight * company.party_signs) ** 2)
    counted = total(own_weight)
    is_clustered = exposure > (1 + HARMLESS_CLUSTERING) * counted

    # Products between different speakers of one party have the episode variance as their mean.
    products = company.parties.sum(visit_residual) ** 2 - company.parties.sum(visit_residual**2)
    pairs = divide(weight**2 - own_weight, weight, 0)
    episode_information = company.episodes.sum(pairs * (1 - weight))
    information = company.contrasts.sum(episode_information)
    is_estimated = is_clustered & (information > NO_INFORMATION)
    between = divide(total(divide(products, weight, 0)) + speaker_variance, information * is_estimated, 0)

    episodes = divide(information**2, company.contrasts.sum(episode_information**2), 0)
    freedom = episodes * divide(information, total(pairs), 0)
    return EpisodeVariance(
        np.maximum(between, 0) * (exposure - counted),
        divide((1 - divide(counted, exposure, 1)) ** 2, freedom * is_estimated, 0),
        # One group in one episode is a statement about that episode, and needs no allowance.
        is_clustered & ~is_estimated & (design.side_count == 2),
    )

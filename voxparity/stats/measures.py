"""The questions that a gap can answer, as ways of weighting speakers."""

from dataclasses import dataclass

import numpy as np

from voxparity.stats.arrays import Array, divide
from voxparity.stats.design import Design
from voxparity.stats.estimator import Estimate, estimate_adjusted, estimate_plain


@dataclass(frozen=True)
class Measure:
    name: str
    fewest_words: int = 1
    is_pooled: bool = False
    is_adjusted: bool = False

    def admits(self, design: Design, words: Array) -> Array:
        """Which members take part."""
        if self.is_pooled:
            return np.ones(design.members.size, bool)
        return np.asarray(design.members.sum(words * design.is_named) >= self.fewest_words)

    def estimate(
        self, design: Design, errors: Array, words: Array, admitted: Array | None = None
    ) -> Estimate:
        if self.is_pooled:
            return estimate_plain(design, errors, words)
        if admitted is None:
            admitted = self.admits(design, words)
        # Counts as shares of their speaker's words give every speaker the same weight.
        totals = (design.members.sum(words) * admitted)[design.members.index]
        estimate = estimate_adjusted if self.is_adjusted else estimate_plain
        return estimate(design, divide(errors, totals, 0), divide(words, totals, 0))

    def change(self, design: Design, before: tuple[Array, Array], after: tuple[Array, Array]) -> Estimate:
        """From two systems' errors and words on the same speech. Alternations can make their words differ."""
        admitted = self.admits(design, before[1]) & self.admits(design, after[1])
        return self.estimate(design, *after, admitted).minus(self.estimate(design, *before, admitted))


HEADLINE = Measure("speaker_mean")
TWENTY_WORDS = Measure("speaker_mean_20_words", fewest_words=20)
ADJUSTED = Measure("adjusted", is_adjusted=True)
POOLED = Measure("pooled", is_pooled=True)
MEASURES = (HEADLINE, TWENTY_WORDS, ADJUSTED, POOLED)
ONE_GENDER_IDS = Measure("speaker_mean_one_gender_ids")

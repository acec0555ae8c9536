"""The usual tests, which take every row as independent, on the same corpora."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.calibration.corpora import PLANTED_GAP
from benchmarks.calibration.trials import SEED, Rate, Source, batches
from voxparity.stats.arrays import Array
from voxparity.stats.design import A, B

RESAMPLES = 200
PAPER_ALPHA = 0.001


def try_usual_methods(source: Source, speakers: int, replicates: int) -> dict[str, Rate]:
    rng = np.random.default_rng(SEED)
    null, planted = [], []
    for sides in _studies(source, speakers, replicates):
        null.append(_both_methods(rng, [(errors, words) for errors, _, words in sides]))
        planted.append(_both_methods(rng, [(errors + extra, words) for errors, extra, words in sides]))
    p_null, low_null, high_null = np.transpose(null)
    p_planted, low, high = np.transpose(planted)
    return {
        "rank test, false alarms": Rate.of(p_null < 0.05),
        "rank test, power": Rate.of(p_planted < 0.05),
        f"rank test at {PAPER_ALPHA}, false alarms": Rate.of(p_null < PAPER_ALPHA),
        "bootstrap, false alarms": Rate.of((low_null > 0) | (high_null < 0)),
        "bootstrap, coverage": Rate.of((low <= PLANTED_GAP) & (high >= PLANTED_GAP)),
        "bootstrap, power": Rate.of((low > 0) | (high < 0)),
    }


def _studies(source: Source, speakers: int, replicates: int) -> Iterator[list[Array]]:
    """Each replicate's two sides, as rows of errors, planted errors and words."""
    for corpora in batches(source, speakers, replicates):
        sides = corpora.design.sides
        counts = np.array([corpora.errors, corpora.planted, corpora.words])[
            :, np.argsort(sides.index, kind="stable")
        ]
        pieces = np.split(counts, np.cumsum(np.bincount(sides.index, minlength=sides.size))[:-1], axis=1)
        yield from ([a, b] for a, b in zip(pieces[A::2], pieces[B::2], strict=True) if a.size and b.size)


def _both_methods(rng: np.random.Generator, sides: list[tuple[Array, Array]]) -> tuple[float, ...]:
    """Mann-Whitney's p-value, and a percentile interval for the pooled gap."""
    p_value = mannwhitneyu(*(errors / words for errors, words in sides), method="asymptotic").pvalue
    rates = []
    for errors, words in sides:
        drawn = rng.integers(len(words), size=(RESAMPLES, len(words)))
        rates.append(errors[drawn].sum(axis=1) / words[drawn].sum(axis=1))
    return p_value, *np.quantile(rates[A] - rates[B], [0.025, 0.975])

"""Puts corpora to voxparity's estimator and verdicts, and counts how often they are wrong."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.calibration.corpora import PLANTED_GAP, Corpora, ShuffledSpeakers, Simulation
from voxparity.stats.arrays import Array, Columns, stack
from voxparity.stats.design import Design
from voxparity.stats.estimator import Estimate
from voxparity.stats.intervals import infer
from voxparity.stats.measures import ADJUSTED, HEADLINE, MEASURES, POOLED, Measure
from voxparity.stats.verdicts import GAP, NO_VERDICT, judge
from voxparity.study.inference import InferenceSettings

MOST_FALSE_ALARMS = 0.06
LEAST_COVERAGE = 0.93
SPEAKERS_PER_BATCH = 40_000
SEED = 2019

Source = Simulation | ShuffledSpeakers


@dataclass(frozen=True)
class Rate:
    hits: int
    trials: int

    @classmethod
    def of(cls, outcomes: Array) -> "Rate":
        return cls(int(outcomes.sum()), len(outcomes))

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.hits + other.hits, self.trials + other.trials)

    @property
    def share(self) -> float:
        return self.hits / self.trials if self.trials else np.nan


@dataclass(frozen=True)
class Result:
    """All rates but the first are among the corpora that got a verdict."""

    judged: Rate
    false_alarms: Rate
    coverage: Rate
    power: Rate


def batches(source: Source, speakers: int, replicates: int) -> Iterator[Corpora]:
    rng = np.random.default_rng([SEED, speakers])
    size = SPEAKERS_PER_BATCH // speakers
    for done in range(0, replicates, size):
        yield source.draw(rng, speakers, min(size, replicates - done))


def calibrate(source: Source, speakers: int, replicates: int) -> dict[str, Result]:
    """A result for each question whose true answer is known in this setting."""
    outcomes = defaultdict(list)
    for corpora in batches(source, speakers, replicates):
        for is_planted in (False, True):
            for question, rows in _ask(source, corpora, is_planted):
                outcomes[question, is_planted].append(rows)
    return {
        question: _summarise(stack(outcomes[question, False]), stack(outcomes[question, True]))
        for question, is_planted in outcomes
        if is_planted
    }


def rate_coverage(source: Source, speakers: int, replicates: int) -> Rate:
    """How often the interval around one group's pooled WER holds the truth."""
    is_covered = []
    for corpora in batches(source, speakers, replicates):
        design = _one_group(corpora.design)
        low, high = infer(
            design, POOLED.estimate(design, corpora.errors, corpora.words), POOLED
        ).rate_interval()
        truth = POOLED.estimate(design, corpora.expected, corpora.words).value
        is_covered.append(((low <= truth) & (truth <= high))[~np.isnan(low)])
    return Rate.of(np.concatenate(is_covered))


def verdicts(design: Design, estimate: Estimate, measure: Measure) -> Columns:
    """Each replicate is a study of its own, so Holm's correction lends it no help."""
    rows = infer(design, estimate, measure).columns()
    return rows | judge(rows, range(design.contrasts.size), InferenceSettings())


def _ask(source: Source, corpora: Corpora, is_planted: bool) -> Iterator[tuple[str, Columns]]:
    design, words = corpora.design, corpora.words
    planted, gap = corpora.planted * is_planted, PLANTED_GAP * is_planted
    if isinstance(source, Simulation) and corpora.rival is not None:
        before, after = (corpora.errors, words), (corpora.rival + planted, words)
        for measure in MEASURES:
            yield (
                f"change of gap, {measure.name}",
                _mark(design, measure.change(design, before, after), measure, gap),
            )
        everyone = _one_group(design)
        for measure in (HEADLINE, POOLED):
            change = measure.change(everyone, before, after)
            yield f"change of WER, {measure.name}", _mark(everyone, change, measure, gap * source.women)
        return
    is_confounded = isinstance(source, Simulation) and source.is_confounded
    for measure in [ADJUSTED] if is_confounded else MEASURES:
        yield (
            measure.name,
            _mark(design, measure.estimate(design, corpora.errors + planted, words), measure, gap),
        )


def _one_group(design: Design) -> Design:
    return replace(design, side=np.zeros_like(design.side), side_count=1)


def _mark(design: Design, estimate: Estimate, measure: Measure, truth: float) -> Columns:
    rows = verdicts(design, estimate, measure)
    return {
        "is_judged": rows["verdict"] != NO_VERDICT,
        "is_alarm": rows["verdict"] == GAP,
        "is_covered": (rows["ci_low"] <= truth) & (truth <= rows["ci_high"]),
    }


def _summarise(null: Columns, planted: Columns) -> Result:
    return Result(
        Rate.of(null["is_judged"]),
        Rate.of(null["is_alarm"][null["is_judged"]]),
        Rate.of(planted["is_covered"][planted["is_judged"]]),
        Rate.of(planted["is_alarm"][planted["is_judged"]]),
    )

"""The calibration benchmark with fewer replicates."""

import numpy as np
import pytest
from scipy.stats import binomtest

from benchmarks.calibration.corpora import SIMULATIONS, ShuffledSpeakers
from benchmarks.calibration.trials import (
    LEAST_COVERAGE,
    MOST_FALSE_ALARMS,
    Rate,
    batches,
    calibrate,
    rate_coverage,
    verdicts,
)
from benchmarks.calibration.usual_methods import try_usual_methods
from tests.stats.builders import warehouse
from voxparity.stats import episodes, gaps
from voxparity.stats.measures import MEASURES
from voxparity.study.inference import InferenceSettings

REPLICATES = {40: 3000, 400: 800, 4000: 100}


def is_plausible(failures, limit):
    """Whether a short run is consistent with a true failure rate within the limit, one check among hundreds."""
    return not failures.trials or binomtest(failures.hits, failures.trials, limit, "greater").pvalue > 0.001


def check(source, sizes):
    results = [result for size in sizes for result in calibrate(source, size, REPLICATES[size]).values()]
    misses = [
        Rate(result.coverage.trials - result.coverage.hits, result.coverage.trials) for result in results
    ]
    for rates, limit in (
        ([result.false_alarms for result in results], MOST_FALSE_ALARMS),
        (misses, 1 - LEAST_COVERAGE),
    ):
        assert all(is_plausible(rate, limit) for rate in rates)
        assert sum(rates, Rate(0, 0)).share <= limit


@pytest.mark.parametrize("setting", SIMULATIONS)
def test_simulated_corpora_meet_the_targets(setting):
    check(SIMULATIONS[setting], REPLICATES)


def test_real_speakers_under_shuffled_gender_meet_the_targets(real_data):
    check(ShuffledSpeakers(real_data / "garnerin2019" / "wer_by_episode.csv"), [40, 400])


def test_the_targets_are_missed_without_the_allowance_for_episodes(monkeypatch):
    monkeypatch.setattr(episodes, "HARMLESS_CLUSTERING", 1e9)
    with pytest.raises(AssertionError):
        check(SIMULATIONS["gender by episode"], [400])


def test_the_planted_gap_is_usually_found():
    assert calibrate(SIMULATIONS["broadcast"], 400, 300)["speaker_mean"].power.share > 0.85


def test_one_groups_interval_holds_its_rate():
    assert rate_coverage(SIMULATIONS["shared episodes"], 400, 1000).share >= LEAST_COVERAGE


def test_methods_that_take_rows_as_independent_raise_false_alarms():
    rates = try_usual_methods(SIMULATIONS["broadcast"], 40, 150)
    assert min(rates["rank test, false alarms"].share, rates["bootstrap, false alarms"].share) > 0.15


def test_the_benchmark_judges_as_the_gaps_table_does():
    corpora = next(batches(SIMULATIONS["gender by episode"], 400, 10))
    design, errors = corpora.design, corpora.errors + corpora.planted
    labels = {
        "split": design.contrasts.index,
        "speaker": design.person,
        "episode": design.episode,
        "role": design.stratum,
    }
    turns = {name: codes.astype(str) for name, codes in labels.items()}
    turns |= {"gender": np.where(design.side, "male", "female"), "words": corpora.words, "errors": errors}
    table = gaps(warehouse(turns), InferenceSettings(), overall_only=True).to_pandas()
    for measure in MEASURES:
        expected = verdicts(design, measure.estimate(design, errors, corpora.words), measure)
        rows = table[table.measure == measure.name]
        assert rows.ci_low.tolist() == pytest.approx(expected["ci_low"].tolist())
        assert rows.verdict.tolist() == expected["verdict"].tolist()

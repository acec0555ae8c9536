import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.stats.builders import one, overall, speakers, warehouse
from voxparity.stats import comparisons, gaps
from voxparity.study.inference import InferenceSettings

DEFAULTS = InferenceSettings()


@pytest.fixture
def systems():
    """The second system helps women by about four points, and men by about one."""
    rng = np.random.default_rng(0)
    before = pd.DataFrame(
        speakers("female", rng.integers(10, 60, 20)) + speakers("male", rng.integers(10, 60, 20))
    )
    before = before.assign(system="a", segment=before.index, role=np.resize(["anchor", "punctual"], 40))
    gain = rng.integers(0, 3, 40) + 3 * (before.gender == "female")
    return before, before.assign(system="b", errors=before.errors - gain)


def compare(*systems, factor, measure="speaker_mean", **wanted):
    return one(comparisons(warehouse(pd.concat(systems)), DEFAULTS), factor=factor, measure=measure, **wanted)


def test_the_change_in_wer_is_the_paired_test_even_where_word_counts_differ(systems):
    before, after = systems
    after["words"] += np.resize([0, 3, -2], 40)
    row = compare(before, after, factor="all")
    paired = stats.ttest_rel(after.errors / after.words, before.errors / before.words)
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(tuple(paired.confidence_interval()))
    assert (row["system_a"], row["system_b"], row["verdict"], row["speakers"]) == ("a", "b", "gap", 40)


def test_the_change_in_the_gap_is_welchs_test_on_each_speakers_change(systems):
    before, after = systems
    change = (after.errors - before.errors) / 100
    welch = stats.ttest_ind(change[:20], change[20:], equal_var=False)
    row = compare(before, after, factor="gender")
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(tuple(welch.confidence_interval()))


@pytest.mark.parametrize("measure", ["speaker_mean", "speaker_mean_20_words", "adjusted", "pooled"])
def test_the_change_is_the_difference_between_the_two_gaps(systems, measure):
    before, after = systems
    after["words"] += np.resize([0, 30, -20], 40)
    table = gaps(warehouse(pd.concat(systems)), DEFAULTS)
    expected = overall(table, measure, system="b")["gap"] - overall(table, measure, system="a")["gap"]
    assert compare(before, after, factor="gender", measure=measure)["change"] == pytest.approx(expected)


def test_only_speech_scored_for_both_is_compared(systems):
    before, after = systems
    only_before = before.assign(segment=before.segment + 100, errors=90)
    third = pd.concat([before[::2], only_before[:7]]).assign(system="c")
    row = compare(before, only_before, after, third, factor="all", system_a="a", system_b="b")
    alone = compare(before, after, factor="all")
    assert (row["change"], row["ci_low"]) == pytest.approx((alone["change"], alone["ci_low"]))
    assert row["p_holm"] > alone["p_holm"]


def test_a_speaker_with_no_words_under_one_system_leaves_the_mean_of_both(systems):
    before, after = systems
    after.loc[0, "words"] = 0
    row = compare(before, after, factor="all")
    assert (row["speakers"], row["change"]) == (
        39,
        pytest.approx((after.errors - before.errors)[1:].mean() / 100),
    )


def test_identical_systems_show_no_change_and_no_interval(systems):
    before, _ = systems
    row = compare(before, before.assign(system="b"), factor="gender")
    assert (row["change"], row["ci_low"], row["verdict"]) == (0, None, "too_few_speakers")


def test_without_gender_only_wer_is_compared(systems):
    table = comparisons(warehouse(pd.concat(systems).assign(gender="unknown")), DEFAULTS)
    assert set(table["factor"].to_pylist()) == {"all"}


def test_systems_that_share_no_speech_are_not_compared(systems):
    before, after = systems
    assert comparisons(warehouse(pd.concat([before[:20], after[20:]])), DEFAULTS).num_rows == 0

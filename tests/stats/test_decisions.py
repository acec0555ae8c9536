import numpy as np
import pytest

from tests.stats.builders import overall, speakers, warehouse
from voxparity.stats import Gate, gaps, judge_gate, speakers_needed
from voxparity.stats.gap_table import GAPS
from voxparity.study.inference import InferenceSettings


def corpus(points, women=40, men=40, **columns):
    spread = [-6, -3, 0, 3, 6]
    return speakers("female", 20 + points + np.resize(spread, women), **columns) + speakers(
        "male", 20 + np.resize(spread, men), **columns
    )


def table(rows):
    return gaps(warehouse(rows), InferenceSettings())


@pytest.mark.parametrize(
    ("gap", "limit", "passed"), [(5, 3, False), (-5, 3, False), (5, 4, True), (0, 0, True)]
)
def test_the_gate_trips_when_the_whole_interval_is_beyond_the_limit(gap, limit, passed):
    gate = judge_gate(table(corpus(gap)), limit)
    assert (gate.passed, len(gate.reasons)) == (passed, not passed)


@pytest.mark.parametrize(
    "rows",
    [
        corpus(0, women=9, system="new"),
        corpus(0, women=0, system="new"),
        [row | {"gender": "unknown"} for row in corpus(0, system="new")],
        [row | {"speaker": None} for row in corpus(0, system="new")],
    ],
)
def test_one_system_that_cannot_be_judged_fails_the_gate(rows):
    gate = judge_gate(table(corpus(0, system="old") + rows), 50)
    assert not gate.passed
    (reason,) = gate.reasons
    assert reason.startswith("new on eval: the gap could not be judged")


def test_no_system_fails_the_gate():
    assert not judge_gate(GAPS.empty_table(), 50).passed


def test_a_small_third_group_does_not_fail_the_gate():
    assert judge_gate(table(corpus(0) + speakers("non_binary", [20, 30])), 1) == Gate(True, [])


@pytest.mark.parametrize(("women", "men"), [(40, 40), (30, 400), (400, 30), (30, 60)])
def test_the_further_speakers_bring_the_detectable_gap_down_to_the_wanted_size(women, men):
    more_women, more_men = speakers_needed(overall(table(corpus(0, women, men))), 1.5)
    reached = overall(table(corpus(0, women + more_women, men + more_men)))["detectable_gap"]
    assert 0.0135 < reached <= 0.015
    assert (more_men == 0) == (men == 400)


def test_enough_speakers_need_no_more_and_too_few_need_ten():
    assert speakers_needed(overall(table(corpus(0))), 50) == (0, 0)
    assert speakers_needed(overall(table(corpus(0, women=4))), 50) == (6, 0)
    assert speakers_needed(overall(table(corpus(0, women=0))), 50) is None

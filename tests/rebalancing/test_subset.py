import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rebalancing.builders import broadcast, draw, turns, women_share
from voxparity.errors import InputError
from voxparity.rebalancing import Request

CORPUS = broadcast()


@pytest.mark.parametrize(("hours", "share"), [(1, 0.5), (2.5, 0.5), (1.5, 0.7), (4, 0.3)])
def test_the_share_holds_overall_and_in_every_stratum(tmp_path, hours, share):
    subset, _ = draw(CORPUS, tmp_path, hours=hours, share=share)
    assert hours * 3600 - 10 < subset.duration.sum() <= hours * 3600
    assert women_share(subset) == pytest.approx(share, abs=0.002)
    for _, stratum in subset.groupby(["role", "speech_type"]):
        assert women_share(stratum) == pytest.approx(share, abs=0.03)


def test_other_groups_keep_their_share_of_the_time(tmp_path):
    corpus, (subset, _) = pd.DataFrame(CORPUS), draw(CORPUS, tmp_path, hours=2)
    before = corpus.seconds[corpus.gender == "unknown"].sum() / corpus.seconds.sum()
    assert subset.duration[subset.gender == "unknown"].sum() / 7200 == pytest.approx(before, abs=0.001)


def test_without_hours_all_of_the_scarcer_gender_is_kept(tmp_path):
    subset, _ = draw(CORPUS, tmp_path)
    assert (subset.gender == "female").sum() == sum(row["gender"] == "female" for row in CORPUS)
    assert women_share(subset) == pytest.approx(0.5, abs=0.001)


def test_everybody_is_kept_and_the_dominant_are_trimmed_first(tmp_path):
    rows = turns("presenter", "male", [10] * 100) + turns("host", "female", [10] * 30)
    rows += [row for n in range(10) for row in turns(f"guest_{n}", "male", [10] * 2)]
    time = draw(rows, tmp_path)[0].groupby("speaker").duration.sum()
    assert time.to_dict() == {"host": 300, "presenter": 100} | {f"guest_{n}": 20 for n in range(10)}


def test_a_tight_budget_goes_to_as_many_speakers_as_fit(tmp_path):
    rows = [
        row for g in ("female", "male") for n in range(12) for row in turns(f"{g}{n}", g, [60, 3, 50, 40])
    ]
    assert draw(rows, tmp_path, hours=0.02)[0].speaker.nunique() == 24


def test_without_speaker_ids_short_turns_are_not_favoured(tmp_path):
    rows = turns(None, "female", [2, 10] * 200) + turns(None, "male", [2, 10] * 400)
    subset, _ = draw([row | {"id": str(n)} for n, row in enumerate(rows)], tmp_path, hours=0.5)
    assert subset.duration.mean() == pytest.approx(6, abs=0.7)


def test_strata_that_cannot_be_balanced_still_give_an_overall_balance(tmp_path):
    rows = turns("a", "male", [10] * 90, role="anchor") + turns("b", "female", [10] * 50, role="punctual")
    subset, _ = draw(rows + turns("c", "male", [10] * 20, role="punctual"), tmp_path)
    assert subset.groupby("speaker").duration.sum().to_dict() == {"a": 300, "b": 500, "c": 200}


def test_long_turns_lower_the_total_before_they_upset_the_share(tmp_path):
    subset, _ = draw(turns("a", "female", [100] * 9) + turns("b", "male", [1] * 900), tmp_path, hours=0.1)
    assert subset.groupby("gender").duration.sum().tolist() == [100, 100]


def test_a_share_that_whole_turns_cannot_reach_is_reported(tmp_path):
    _, summary = draw(turns("a", "female", [100]) + turns("b", "male", [70, 70]), tmp_path)
    assert "misses the wanted 50.0%" in summary


def test_a_share_of_one_needs_no_men(tmp_path):
    assert len(draw(turns("a", "female", [5, 6]), tmp_path, share=1)[0]) == 2


def test_the_seed_decides_and_the_row_order_does_not(tmp_path):
    first, reversed_rows, reseeded = (
        set(draw(rows, tmp_path, hours=1, seed=seed)[0].id)
        for rows, seed in [(CORPUS, 0), (CORPUS[::-1], 0), (CORPUS, 1)]
    )
    assert first == reversed_rows
    assert len(first & reseeded) < 0.7 * len(first)


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(
            st.sampled_from("abcde"),
            st.sampled_from(["female", "male", "other"]),
            st.integers(1, 9000),
            st.sampled_from(["anchor", None]),
        ),
        max_size=30,
    ),
    st.sampled_from([0.2, 0.5, 0.9]),
)
def test_any_corpus_gives_a_subset_within_the_stated_most(tmp_path_factory, drawn, share):
    rows = turns("f", "female", [0.1] * 20) + turns("m", "male", [0.1] * 20)
    rows += [
        {"speaker": s, "gender": g, "seconds": centis / 100, "role": role} for s, g, centis, role in drawn
    ]
    rows, folder = [row | {"id": str(n)} for n, row in enumerate(rows)], tmp_path_factory.mktemp("any")
    with pytest.raises(InputError) as refusal:
        draw(rows, folder, hours=100, share=share)
    most = float(re.search(r"--hours ([\d.]+)", str(refusal.value))[1])
    with pytest.raises(InputError, match="the most that is possible"):
        draw(rows, folder, hours=most * 1.011, share=share)
    subset, summary = draw(rows, folder, hours=most, share=share)
    assert subset.id.is_unique
    assert subset.duration.sum() <= most * 3600 + 1e-6
    assert (abs(women_share(subset) - share) > 0.01) == ("misses" in summary)


def test_speakers_of_the_evaluation_set_are_left_out_but_placeholders_are_not(tmp_path):
    rows = turns("anne", "female", [5]) + turns("unk_1", "female", [5], is_placeholder=True)
    rows += turns("paul", "male", [5, 5])
    rows += turns("anne", "unknown", [1], split="test") + turns(
        "unk_1", "female", [1], split="test", is_placeholder=True
    )
    subset, summary = draw(rows, tmp_path)
    assert sorted(subset.speaker) == ["paul", "unk_1"]
    assert "their speaker is in the evaluation set: 1 (0.0014 hours)" in summary
    assert "2 turns have a placeholder" in summary


def test_turns_without_a_usable_duration_are_reported(tmp_path):
    rows = (
        turns("a", "female", [5, None, 0]) + turns("b", "male", [5]) + turns("c", "male", [2], start=0, end=9)
    )
    subset, summary = draw(rows, tmp_path)
    assert subset.speaker.tolist() == ["a", "b"]
    assert "they have no duration: 2 (0 hours)" in summary
    assert "cuts them short" in summary


@pytest.mark.parametrize(
    ("rows", "hours", "message"),
    [
        (
            turns("a", "female", [3600]) + turns("b", "male", [3600] * 5),
            3,
            "1.00 hours by women.* is 2.00 hours",
        ),
        (turns("b", "male", [10]), None, "no speech by women"),
        (turns("a", "female", [float("nan")]), None, "no speaking time"),
        (turns("a", "female", [3600]) + turns("b", "male", [3600]), 1, "no balanced set"),
    ],
)
def test_an_impossible_request_gets_a_message_and_no_file(tmp_path, rows, hours, message):
    with pytest.raises(InputError, match=message):
        draw(rows, tmp_path, hours=hours)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "fields",
    [
        {"share": 50},
        {"share": float("nan")},
        {"hours": 0},
        {"hours": float("inf")},
        {"format": "weights", "hours": 1},
    ],
)
def test_a_senseless_request_is_refused(fields):
    with pytest.raises(InputError):
        Request(**fields)


class TestWeights:
    def test_they_balance_every_stratum_and_discard_nothing(self, tmp_path):
        weighted, _ = draw(
            [*CORPUS, *turns("untimed", "male", [None])], tmp_path, format="weights", share=0.6
        )
        assert len(weighted) == len(CORPUS) + 1
        assert (weighted.weight > 0).all()
        assert (weighted.weight * weighted.duration).sum() == pytest.approx(weighted.duration.sum())
        assert set(weighted.weight[weighted.gender == "unknown"]) == {1}
        for _, stratum in weighted.groupby(["role", "speech_type"]):
            assert women_share(stratum) == pytest.approx(0.6)

    def test_a_few_seconds_are_not_repeated_to_balance_their_stratum(self, tmp_path):
        rows = turns("a", "male", [5000], role="anchor") + turns("b", "female", [1], role="anchor")
        rows += turns("c", "female", [4000], role="punctual") + turns("d", "male", [50], role="other")
        weighted, _ = draw(rows, tmp_path, format="weights")
        assert women_share(weighted) == pytest.approx(0.5)
        assert 0.5 < weighted.weight.min() < weighted.weight.max() < 12

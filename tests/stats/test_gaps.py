import datetime

import numpy as np
import pytest
from scipy.stats import ttest_ind

from tests.stats.builders import one, overall, speakers, warehouse
from voxparity import stats
from voxparity.errors import InputError
from voxparity.stats import broadcast_gaps, gaps
from voxparity.study.inference import InferenceSettings

DEFAULTS = InferenceSettings()


def around(mean, count):
    return mean + np.resize([-6, -3, 0, 3, 6], count)


def planted(points=5, count=40, **columns):
    return speakers("female", around(20 + points, count), **columns) + speakers(
        "male", around(20, count), **columns
    )


def test_a_planted_gap_is_found():
    row = overall(gaps(warehouse(planted()), DEFAULTS))
    assert (row["gap"], row["verdict"], row["reason"]) == (pytest.approx(0.05), "gap", None)
    assert row["ci_low"] < 0.05 < row["ci_high"]


def test_a_gap_from_role_mix_alone_vanishes_when_adjusted():
    rows = []
    for gender, role, count in [
        ("female", "anchor", 10),
        ("female", "punctual", 50),
        ("male", "anchor", 50),
        ("male", "punctual", 10),
    ]:
        rows += speakers(
            gender, around(15 if role == "anchor" else 45, count), prefix=gender + role, role=role
        )
    table = gaps(warehouse(rows), DEFAULTS)
    assert (overall(table)["gap"], overall(table)["verdict"]) == (pytest.approx(0.2), "gap")
    adjusted = overall(table, "adjusted")
    assert (adjusted["gap"], adjusted["mix"]) == pytest.approx((0, 0.2))
    assert (adjusted["verdict"], adjusted["outside_share"]) == ("inconclusive", 0)
    assert one(table, level="anchor", measure="speaker_mean")["gap"] == pytest.approx(0)


def test_speakers_outside_shared_strata_are_counted():
    rows = planted(role="punctual") + speakers("male", around(10, 20), prefix="anchor", role="anchor")
    adjusted = overall(gaps(warehouse(rows), DEFAULTS), "adjusted")
    assert (adjusted["gap"], adjusted["outside_share"]) == pytest.approx((0.05, 0.2))


def test_nothing_is_called_adjusted_when_no_stratum_is_known():
    assert "adjusted" not in gaps(warehouse(planted()), DEFAULTS)["measure"].to_pylist()


@pytest.mark.parametrize(
    ("points", "margin", "verdict"),
    [(0, None, "inconclusive"), (0, 1, "inconclusive"), (0, 1.7, "equivalent"), (5, 10, "gap")],
)
def test_equivalence_needs_the_90_percent_interval_inside_a_margin(points, margin, verdict):
    row = overall(gaps(warehouse(planted(points)), InferenceSettings(margin=margin)))
    assert row["verdict"] == verdict
    assert row["ci_high"] > 0.017


@pytest.mark.parametrize(
    ("count", "verdict", "is_thin"), [(9, "too_few_speakers", True), (10, "gap", True), (30, "gap", False)]
)
def test_ten_speakers_earn_a_verdict_and_thirty_are_not_thin(count, verdict, is_thin):
    row = overall(gaps(warehouse(planted(20, count)), DEFAULTS))
    assert (row["verdict"], row["is_thin"]) == (verdict, is_thin)


@pytest.mark.parametrize(
    ("rows", "measure", "reason"),
    [
        (speakers("male", around(20, 40)), "speaker_mean", "a group has no speaker"),
        (speakers("unknown", around(20, 40)), "pooled", "a group has no speaker"),
        (speakers("female", [9]) + speakers("male", around(20, 40)), "speaker_mean", "fewer than 10"),
        (speakers("female", [9] * 20) + speakers("male", [3] * 20), "speaker_mean", "nothing varies"),
        (planted(words=10), "speaker_mean_20_words", "a group has no speaker"),
        ([row | {"role": row["gender"]} for row in planted()], "adjusted", "share no stratum"),
        ([row | {"episode": row["gender"]} for row in planted()], "speaker_mean", "single episode"),
    ],
)
def test_what_cannot_be_judged_has_no_interval_and_says_why(rows, measure, reason):
    row = overall(gaps(warehouse(rows), DEFAULTS), measure)
    assert reason in row["reason"]
    assert (row["verdict"], row["ci_low"], row["p_holm"]) == ("too_few_speakers", None, None)


def test_without_speaker_ids_there_is_only_a_pooled_gap():
    table = gaps(warehouse([row | {"speaker": None} for row in planted()]), DEFAULTS)
    pooled = overall(table, "pooled")
    assert (pooled["gap"], pooled["ci_low"], pooled["median_a"]) == (pytest.approx(0.05), None, None)
    assert (pooled["verdict"], pooled["reason"]) == ("too_few_speakers", "no speaker ids")
    assert overall(table)["gap"] is None


def test_stray_rows_without_a_speaker_count_only_as_words():
    stray = {"speaker": None, "gender": "female", "errors": 100, "words": 100}
    table = gaps(warehouse([*planted(), stray]), DEFAULTS)
    assert (overall(table)["gap"], overall(table)["speakers_a"]) == (pytest.approx(0.05), 40)
    assert overall(table, "pooled")["wer_a"] == pytest.approx(1100 / 4100)


def test_unknown_gender_is_never_compared_and_other_genders_are():
    rows = planted() + speakers("unknown", around(90, 40)) + speakers("non_binary", around(30, 5))
    table = gaps(warehouse(rows), DEFAULTS)
    assert set(table["group_a"].to_pylist()) == {"female", "non_binary"}
    assert overall(table) == overall(gaps(warehouse(planted()), DEFAULTS))
    shown = overall(table, group_a="non_binary")
    assert (shown["gap"], shown["group_b"], shown["verdict"]) == (
        pytest.approx(0.1),
        "male",
        "too_few_speakers",
    )


def test_the_headline_is_also_given_without_ids_that_have_two_genders():
    doubtful = [
        {"speaker": "x", "gender": g, "errors": e, "words": 100} for g, e in (("female", 99), ("male", 0))
    ]
    rows = planted(has_two_genders=False) + [row | {"has_two_genders": True} for row in doubtful]
    table = gaps(warehouse(rows), DEFAULTS)
    assert overall(table)["speakers_a"] == 41
    assert overall(table, "speaker_mean_one_gender_ids")["gap"] == pytest.approx(0.05)


def test_headlines_are_one_family_across_systems_and_splits_stay_apart():
    rows = planted(2, system="a", split="dev", show="x") + planted(0, system="b", split="dev", show="x")
    table = gaps(warehouse(rows + planted(2, system="a", split="test", show="x")), DEFAULTS)
    shared, alone = overall(table, system="a", split="dev"), overall(table, system="a", split="test")
    assert (shared["p_holm"], shared["verdict"]) == (pytest.approx(2 * shared["p_value"]), "inconclusive")
    assert (alone["p_holm"], alone["verdict"]) == (shared["p_value"], "gap")


def test_overall_only_gives_the_same_rows_less_what_needs_roles():
    rows = [
        row | {"age": "old" if n % 2 else "young"} for n, row in enumerate(planted(speech_type="prepared"))
    ]
    settings = InferenceSettings(by=["age"])
    audited = warehouse([row | {"role": "punctual"} for row in rows])
    expected = [row for row in gaps(audited, settings).to_pylist() if row["dimension"] == "all"]
    assert gaps(audited, settings, overall_only=True).to_pylist() == expected
    scored = gaps(warehouse(rows), settings, overall_only=True).to_pylist()
    assert scored == [row for row in expected if row["measure"] != "adjusted"]


def test_groups_that_keep_to_their_own_episodes_get_a_wider_interval():
    rng = np.random.default_rng(0)
    studio = np.repeat([2, 9, 13, 20, 0, 4, 8, 16], 20)
    errors = studio + rng.integers(10, 14, 160)
    rows = speakers("female", errors[:80]) + speakers("male", errors[80:])
    unknown = overall(gaps(warehouse(rows), DEFAULTS))
    known = overall(
        gaps(warehouse([row | {"episode": str(n // 20)} for n, row in enumerate(rows)]), DEFAULTS)
    )
    by_episode = ttest_ind(*errors.reshape(2, 4, 20).mean(axis=2) / 100).confidence_interval()
    assert (unknown["verdict"], known["verdict"]) == ("gap", "inconclusive")
    assert known["ci_high"] - known["ci_low"] == pytest.approx(by_episode.high - by_episode.low, rel=0.1)


class TestBy:
    @pytest.fixture
    def db(self):
        rows = []
        for accent, count, mean in [("north", 20, 20), ("south", 15, 30), ("it's", 1, 50), (None, 50, 70)]:
            for gender in ("female", "male"):
                errors = around(mean + 8 * (gender == "female" and accent == "south"), count)
                rows += speakers(gender, errors, prefix=f"{accent}{gender}", **{'the "accent"': accent})
        return warehouse(rows)

    def test_each_group_is_set_against_the_largest_known_one(self, db):
        table = gaps(db, InferenceSettings(by=['the "accent"']))
        rows = [row for row in table.to_pylist() if row["factor"] != "gender" and row["measure"] == "pooled"]
        assert [(row["group_a"], row["group_b"], row["verdict"]) for row in rows] == [
            ("it's", "north", "too_few_speakers"),
            ("south", "north", "gap"),
        ]

    def test_the_column_is_crossed_with_gender(self, db):
        table = gaps(db, InferenceSettings(by=['the "accent"']))
        crossed = one(table, factor="gender", dimension='the "accent"', level="south", measure="speaker_mean")
        assert crossed["gap"] == pytest.approx(0.08)

    def test_a_named_baseline_is_used(self, db):
        table = gaps(db, InferenceSettings(by=['the "accent"'], baselines={'the "accent"': "south"}))
        assert overall(table, group_a="north", group_b="south")["gap"] == pytest.approx(-0.14)

    def test_a_mistyped_baseline_lists_the_groups(self, db):
        with pytest.raises(InputError, match="north, south"):
            gaps(db, InferenceSettings(by=['the "accent"'], baselines={'the "accent"': "North"}))

    def test_a_missing_column_is_named(self, db):
        with pytest.raises(InputError, match="`age`"):
            gaps(db, InferenceSettings(by=["age"]))

    def test_a_column_of_ids_is_refused(self):
        with pytest.raises(InputError, match="1,200 values"):
            gaps(warehouse(planted(count=600)), InferenceSettings(by=["speaker"]))

    def test_a_baseline_for_a_column_that_is_not_compared_is_refused(self):
        with pytest.raises(ValueError, match="not in `by`"):
            InferenceSettings(baselines={"age": "young"})


def test_gaps_by_broadcast_date():
    db = warehouse(planted(5, date="2020-01-03") + planted(9, 5, date="2020-02-28") + planted(40, date=None))
    january, february = broadcast_gaps(db, "month").to_pylist()
    assert (january["period"], january["gap"]) == (datetime.date(2020, 1, 1), pytest.approx(0.05))
    assert january["ci_low"] < 0.05 < january["ci_high"]
    assert (february["gap"], february["ci_low"]) == (pytest.approx(0.09), None)
    assert broadcast_gaps(db, "year")["period"].to_pylist() == [datetime.date(2020, 1, 1)]


@pytest.mark.parametrize(
    "build",
    [
        stats.rank_tests,
        lambda db: stats.broadcast_gaps(db, "year"),
        *(
            lambda db, function=function: function(db, InferenceSettings(by=["role"]))
            for function in (stats.gaps, stats.comparisons, stats.group_rates, stats.influential_speakers)
        ),
    ],
)
def test_no_scored_speech_gives_an_empty_table_of_the_same_shape(build):
    db = warehouse(planted(system="a", date="2020-01-01") + planted(system="b", date="2020-01-01"))
    full = build(db)
    db.execute("delete from scored_turns")
    assert full.num_rows
    assert build(db) == full.schema.empty_table()

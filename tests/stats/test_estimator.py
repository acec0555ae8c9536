"""The estimator against SciPy, and against leave-one-out by brute force."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tests.stats.builders import overall, speakers, warehouse
from voxparity.stats import gaps, influential_speakers
from voxparity.stats.verdicts import holm
from voxparity.study.inference import InferenceSettings

DEFAULTS = InferenceSettings()
SEEDS = st.integers(0, 10_000)


def random_turns(seed, people=30):
    rng = np.random.default_rng(seed)
    person = rng.integers(people, size=3 * people)
    words = rng.integers(0, 60, len(person))
    return pd.DataFrame(
        {
            "speaker": person.astype(str),
            "gender": np.where(person % 3, "male", "female"),
            "role": rng.choice(["anchor", "punctual", "other"], len(person), p=[0.3, 0.66, 0.04]),
            "speech_type": rng.choice(["prepared", "spontaneous"], len(person)),
            "words": words,
            "errors": rng.poisson(0.3 * words + 0.2),
        }
    )


def plain_gap(turns, measure):
    """The gap and each speaker's weight in it, straight from their definitions."""
    totals = {}
    for turn in turns:
        totals[turn.speaker] = totals.get(turn.speaker, 0) + turn.words
    strata = {}
    for turn in turns:
        scale = 1 if measure == "pooled" else 1 / totals[turn.speaker]
        key = (turn.role, turn.speech_type) if measure == "adjusted" else None
        strata.setdefault(key, {"female": [], "male": []})[turn.gender].append(
            (turn.speaker, turn.words * scale, turn.errors * scale)
        )
    gap, overlap, weights = 0, 0, dict.fromkeys(totals, 0)
    for groups in strata.values():
        (w_f, y_f), (w_m, y_m) = ([sum(row[k] for row in rows) for k in (1, 2)] for rows in groups.values())
        if w_f and w_m:
            h = w_f * w_m / (w_f + w_m)
            gap, overlap = gap + h * (y_f / w_f - y_m / w_m), overlap + h
            for rows, total in zip(groups.values(), (w_f, w_m), strict=True):
                for speaker, words, _ in rows:
                    weights[speaker] += h * words / total
    return gap / overlap, weights


def brute_force(frame, measure):
    totals = frame.groupby("speaker").words.transform("sum")
    fewest = {"pooled": 0, "speaker_mean_20_words": 20}.get(measure, 1)
    turns = list(frame[totals >= fewest].itertuples())
    gap, weights = plain_gap(turns, measure)
    v, m = [], []
    for gender in ("female", "male"):
        names = {turn.speaker for turn in turns if turn.gender == gender}
        count = len({turn.speaker for turn in turns if turn.gender == gender and turn.words})
        without = [plain_gap([turn for turn in turns if turn.speaker != name], measure)[0] for name in names]
        v.append((count - 1) / count * sum((value - gap) ** 2 for value in without))
        m.append(sum(weights[name] for name in names) ** 2 / sum(weights[name] ** 2 for name in names))
    v, m = np.array(v), np.array(m)
    guard = (m * (m - 1) * v).sum() / (m.sum() - 2) * (1 / m).sum()
    variance = v.sum() if measure == "pooled" and m.min() >= 20 else max(v.sum(), guard)
    t = stats.t(max(1, v.sum() ** 2 / (v**2 / (m - 1)).sum()), scale=np.sqrt(variance))
    return {
        "gap": gap,
        "ci_low": gap - t.ppf(0.975),
        "p_value": 2 * t.sf(abs(gap)),
        "detectable_gap": t.ppf(0.975) + t.ppf(0.8),
        "effective_a": m[0],
        "effective_b": m[1],
    }


@settings(max_examples=20)
@given(SEEDS, st.sampled_from([30, 100]))
def test_every_measure_equals_leaving_each_speaker_out(seed, people):
    turns = random_turns(seed, people)
    table = gaps(warehouse(turns), DEFAULTS, overall_only=True)
    for measure in ("speaker_mean", "speaker_mean_20_words", "adjusted", "pooled"):
        expected, row = brute_force(turns, measure), overall(table, measure)
        assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_the_headline_is_welchs_test_when_the_smaller_group_varies_more():
    rng = np.random.default_rng(1)
    women, men = rng.integers(0, 80, 15), rng.integers(20, 30, 40)
    row = overall(gaps(warehouse(speakers("female", women) + speakers("male", men)), DEFAULTS))
    welch = stats.ttest_ind(women / 100, men / 100, equal_var=False)
    assert (row["p_value"], row["ci_low"], row["ci_high"]) == pytest.approx(
        (welch.pvalue, *welch.confidence_interval())
    )
    assert (row["median_a"], row["wer_b"]) == pytest.approx((np.median(women) / 100, men.mean() / 100))


def test_a_steady_small_group_takes_students_standard_error():
    rng = np.random.default_rng(2)
    women, men = rng.integers(20, 30, 15), rng.integers(0, 80, 40)
    row = overall(gaps(warehouse(speakers("female", women) + speakers("male", men)), DEFAULTS))
    student, welch = (stats.ttest_ind(women, men, equal_var=equal) for equal in (True, False))
    assert row["p_value"] == pytest.approx(2 * stats.t.sf(abs(student.statistic), welch.df))


def test_speakers_in_both_groups_give_the_paired_test():
    rng = np.random.default_rng(3)
    prepared = 3 * rng.permutation(20) + 10
    # The same values in a slightly different order, so that both sides have the same variance.
    spontaneous = 5 + np.sort(prepared)[np.argsort(np.argsort(prepared + rng.normal(0, 6, 20)))]
    db = warehouse(
        speakers("male", prepared, speech_type="prepared")
        + speakers("male", spontaneous, speech_type="spontaneous")
    )
    row = overall(gaps(db, InferenceSettings(by=["speech_type"])), group_a="spontaneous")
    paired = stats.ttest_rel(spontaneous / 100, prepared / 100)
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(tuple(paired.confidence_interval()))
    assert row["verdict"] == "gap"
    assert stats.ttest_ind(spontaneous, prepared).pvalue > 0.3


def test_influence_is_the_headline_minus_the_headline_without_the_speaker():
    frame = random_turns(4).query("words > 0")
    turns = list(frame.itertuples())
    gap = plain_gap(turns, "speaker_mean")[0]
    influence = {
        name: gap - plain_gap([turn for turn in turns if turn.speaker != name], "speaker_mean")[0]
        for name in set(frame.speaker)
    }
    found = influential_speakers(warehouse(frame), DEFAULTS).to_pydict()
    assert found["speaker"] == sorted(influence, key=lambda name: -abs(influence[name]))[:5]
    assert found["influence"] == pytest.approx([influence[name] for name in found["speaker"]])


def test_holm_multiplies_in_order_and_never_falls():
    assert holm(np.array([0.04, 0.001, 0.03, 0.9, 0.6])) == pytest.approx([0.12, 0.005, 0.12, 1, 1])


@settings(max_examples=5)
@given(SEEDS)
def test_row_order_changes_not_a_bit(seed):
    turns = random_turns(seed).assign(episode=lambda turns: (turns.index % 7).astype(str))
    by_type = InferenceSettings(by=["speech_type"])
    assert gaps(warehouse(turns), by_type) == gaps(
        warehouse(turns.sample(frac=1, random_state=seed)), by_type
    )

"""The counts behind Garnerin, Rossato and Besacier (2019)."""

import numpy as np
import pandas as pd
import pytest

from tests.stats.builders import one, overall, paper_counts, warehouse
from voxparity.stats import gaps, rank_tests
from voxparity.study.inference import InferenceSettings


@pytest.fixture(scope="module")
def db(real_data):
    return warehouse(paper_counts(real_data))


@pytest.mark.parametrize(
    ("measure", "points", "speakers", "verdict"),
    [
        ("speaker_mean", (6.771, 2.768, 10.775), (376, 776), "gap"),
        ("speaker_mean_20_words", (1.531, -1.751, 4.813), (304, 683), "inconclusive"),
        ("adjusted", (4.526, 0.797, 8.255), (376, 776), "gap"),
        ("pooled", (-3.826, -6.778, -0.874), (376, 776), "gap"),
    ],
)
def test_the_four_gaps(db, measure, points, speakers, verdict):
    row = overall(gaps(db, InferenceSettings()), measure)
    assert [100 * row[name] for name in ("gap", "ci_low", "ci_high")] == pytest.approx(points, abs=0.0005)
    assert (row["speakers_a"], row["speakers_b"]) == speakers
    assert row["verdict"] == verdict


@pytest.mark.parametrize(
    ("factor", "level", "sizes", "u", "p_value"),
    [
        ("gender", "all", (923, 1553), 798_410, 2.0e-6),
        ("role", "all", (1034, 1350), 588_840, 5.7e-11),
        ("gender", "punctual", (442, 908), 228_401, 3.7e-5),
        ("gender", "anchor", (419, 615), 143_138.5, 0.0024),
        ("gender", "prepared", (498, 961), 218_335, 0.0060),
        ("gender", "spontaneous", (425, 592), 162_211, 3.2e-15),
    ],
)
def test_the_six_rank_tests(db, factor, level, sizes, u, p_value):
    row = one(rank_tests(db), factor=factor, level=level)
    assert (row["n_a"], row["n_b"], row["u"]) == (*sizes, u)
    assert row["p_value"] == pytest.approx(p_value, rel=0.02, abs=0)


def test_shuffled_gender_fools_the_rank_test_and_not_the_verdicts(real_data):
    counts, rng, shuffles = paper_counts(real_data), np.random.default_rng(0), 150
    person = counts.groupby(["speaker", "gender"]).ngroup()
    genders = counts.gender.groupby(person).first().to_numpy()
    counts = counts.assign(speaker=person.astype(str), has_two_genders=False)
    db = warehouse(
        pd.concat(
            counts.assign(split=str(n), gender=rng.permutation(genders)[person]) for n in range(shuffles)
        )
    )

    ranks = rank_tests(db).to_pandas().query("factor == 'gender' and dimension == 'all'")
    assert (ranks.p_value < 0.001).mean() > 0.15
    rows = gaps(db, InferenceSettings()).to_pandas().assign(is_slice=lambda rows: rows.dimension != "all")
    families = (rows.verdict == "gap").groupby([rows.is_slice, rows.measure, rows.split]).any()
    assert len(families) == 2 * 4 * shuffles
    assert families.groupby("is_slice").mean().max() <= 0.06

import numpy as np
import pandas as pd
import pytest
from scipy.stats import mannwhitneyu

from tests.stats.builders import one, speakers, warehouse
from voxparity.stats import rank_tests


def test_a_rate_that_is_undefined_is_left_out_and_reported():
    silent = speakers("female", [2], words=0, prefix="silent")
    db = warehouse(speakers("female", [10, 20, 30]) + silent + speakers("male", [40, 50, 60, 70]))
    row = one(rank_tests(db))
    assert (row["n_a"], row["excluded"], row["u"], row["p_value"]) == (3, 1, 0, pytest.approx(2 / 35))


def test_ties_in_one_slice_do_not_change_another_slices_method():
    rows = []
    for show, women in {"plain": [10, 20, 30], "tied": [10, 10, 30]}.items():
        rows += speakers("female", women, show=show) + speakers("male", [40, 50, 60, 70], show=show)
    table = rank_tests(warehouse(rows))
    assert one(table, level="plain")["p_value"] == pytest.approx(2 / 35)
    assert one(table, level="tied")["p_value"] == pytest.approx(0.04975, abs=1e-4)


def test_every_slice_equals_a_call_of_its_own():
    rng, size = np.random.default_rng(0), 400
    turns = pd.DataFrame(
        {
            "speaker": np.arange(size).astype(str),
            "gender": rng.choice(["female", "male", "unknown"], size),
            "show": rng.integers(25, size=size).astype(str),
            "medium": rng.choice(["radio", "tv"], size),
            "words": 200,
            "errors": rng.integers(200, size=size),
        }
    )
    rows = rank_tests(warehouse(turns)).to_pylist()
    assert {row["dimension"] for row in rows} == {"all", "show", "medium"}
    for row in rows:
        part = turns if row["dimension"] == "all" else turns[turns[row["dimension"]] == row["level"]]
        a, b = (part.errors[part.gender == row[group]] / 200 for group in ("group_a", "group_b"))
        assert (row["group_a"], row["group_b"]) == ("female", "male")
        assert (row["u"], row["p_value"], row["mean_a"], row["median_b"]) == pytest.approx(
            (*mannwhitneyu(a, b), a.mean(), b.median())
        )


def test_a_slice_with_one_gender_has_no_test():
    assert rank_tests(warehouse(speakers("male", [1, 2, 3]))).num_rows == 0

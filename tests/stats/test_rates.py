import numpy as np
import pytest
from scipy import stats

from tests.stats.builders import one, speakers, warehouse
from voxparity.stats import group_rates
from voxparity.study.inference import InferenceSettings

WOMEN = np.arange(10, 40)


@pytest.fixture
def table():
    rows = speakers("female", WOMEN, age="young") + speakers("unknown", [7], age=None)
    rows += speakers("male", [1], words=10, age="young") + speakers(
        "male", [45], words=90, prefix="x", age="old"
    )
    return group_rates(warehouse(rows), InferenceSettings(by=["age"]))


def test_every_group_is_shown_and_they_add_up(table):
    rows = table.to_pandas()
    assert one(table, factor="gender", gender="all")["words"] == 3200
    assert (
        rows[rows.level != "all"].groupby(["factor", rows.gender == "all"]).words.sum().tolist() == [3200] * 3
    )
    assert one(table, factor="age", level="unknown", gender="all")["errors"] == 7


def test_a_small_group_has_both_rates_and_no_interval(table):
    men = one(table, factor="gender", gender="male")
    assert (men["speakers"], men["wer"], men["speaker_mean_wer"]) == pytest.approx((2, 0.46, 0.3))
    assert men["ci_low"] is men["ci_high"] is None


def test_the_interval_is_students_on_the_log_scale(table):
    women = one(table, factor="gender", gender="female")
    reach = stats.t.ppf(0.975, 29) * stats.sem(WOMEN) / WOMEN.mean()
    assert np.log([women["ci_low"], women["ci_high"]]) == pytest.approx(
        np.log(0.245) + np.array([-reach, reach])
    )


def test_without_speaker_ids_there_is_only_the_pooled_rate():
    rows = [row | {"speaker": None} for row in speakers("female", WOMEN)]
    row = one(group_rates(warehouse(rows), InferenceSettings()), gender="female")
    assert (row["wer"], row["speakers"], row["speaker_mean_wer"], row["ci_low"]) == (0.245, None, None, None)

"""Thirty hours from the training turns of Garnerin, Rossato and Besacier (2019), through the commands."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

STUDY = Path(__file__).parents[2] / "examples" / "garnerin2019" / "study.yaml"


def run(*arguments):
    command = [sys.executable, "-m", "voxparity", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_audited_again_women_have_half_the_speaking_time(real_data, tmp_path):
    subset = tmp_path / "subset.csv"
    summary = run("rebalance", STUDY, "--data", real_data / "garnerin2019", "--hours", 30, "-o", subset)
    run("audit", subset, "-o", tmp_path / "audit")

    rows = pd.read_csv(tmp_path / "audit" / "tables" / "representation.csv")
    overall = rows[rows.dimension == "all"].set_index("gender")
    assert 30 * 3600 - 10 < overall.seconds.sum() <= 30 * 3600
    # Unknown gender keeps its 1.675% of the time, and women have half of the rest.
    assert overall.time_share["unknown"] == pytest.approx(0.01675, abs=0.0001)
    assert overall.time_share["female"] == pytest.approx(0.5, abs=0.01)
    seconds = rows[rows.dimension.isin(["all", "role"])].pivot(
        index="level", columns="gender", values="seconds"
    )
    assert (seconds.female / (seconds.female + seconds.male)).tolist() == pytest.approx([0.5] * 4, abs=0.002)
    assert "2,291 of 2,291 speakers" in summary

"""Rebalancing through the real command."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

STUDY = Path(__file__).parents[2] / "examples" / "garnerin2019" / "study.yaml"


def run(*arguments):
    command = [sys.executable, "-m", "voxparity", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_thirty_hours_of_the_papers_turns_give_women_half_the_time(real_data, tmp_path):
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


def test_neither_stated_test_rows_nor_excluded_speakers_reach_the_subset(tmp_path):
    (tmp_path / "corpus.csv").write_text(
        "split,speaker,gender,duration\n"
        "train,anne,f,5\ntrain,paul,m,5\n"
        "train,in_both,f,5\ntest,in_both,f,5\ntest,held_out,m,5\n"
        "train,excluded,f,5\ntrain,marc,m,5\ntrain,lise,f,5\ntrain,jean,m,5\n"
    )
    (tmp_path / "eval.csv").write_text("speaker,gender,duration\nexcluded,f,5\n")
    subset = tmp_path / "weights.csv"
    run(
        "rebalance",
        tmp_path / "corpus.csv",
        "--exclude",
        tmp_path / "eval.csv",
        "--format",
        "weights",
        "-o",
        subset,
    )
    assert pd.read_csv(subset).speaker.tolist() == ["anne", "paul", "marc", "lise", "jean"]

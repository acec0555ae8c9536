import csv
import subprocess
import sys
from pathlib import Path

from voxparity.demo import PLANTED_GAPS


def headline_rows(path):
    with path.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row.get("dimension", "all") == "all"]
    return [row for row in rows if (row["factor"], row["measure"]) == ("gender", "speaker_mean")]


def test_the_demo_recovers_the_planted_gap_and_its_narrowing(tmp_path):
    command = [Path(sys.executable).with_name("voxparity"), "demo", "-o", tmp_path / "demo"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Synthetic data" in printed
    assert "the gap narrows" in printed

    gaps = {row["system"]: row for row in headline_rows(tmp_path / "demo" / "tables" / "gaps.csv")}
    for system, planted in PLANTED_GAPS.items():
        assert 0 < float(gaps[system]["ci_low"]) < planted < float(gaps[system]["ci_high"])
    (change,) = headline_rows(tmp_path / "demo" / "tables" / "comparisons.csv")
    planted_change = PLANTED_GAPS[change["system_b"]] - PLANTED_GAPS[change["system_a"]]
    assert float(change["ci_low"]) < planted_change < float(change["ci_high"])
    assert change["verdict"] == "gap"

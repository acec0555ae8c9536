import jiwer
import pandas as pd
import pytest
import yaml

from voxparity.demo import PLANTED_GAPS, write_demo


def contents(study):
    return {path.name: path.read_bytes() for path in study.parent.iterdir()}


def test_the_seed_decides_every_byte(tmp_path):
    first = contents(write_demo(tmp_path / "first"))
    assert contents(write_demo(tmp_path / "again")) == first
    assert contents(write_demo(tmp_path / "other", seed=1)) != first


def test_every_file_says_that_it_is_synthetic(tmp_path):
    study = write_demo(tmp_path)
    assert yaml.safe_load(study.read_text())["synthetic"] is True
    assert all(name.startswith("synthetic_") for name in contents(study) if name != study.name)


@pytest.mark.parametrize("system", PLANTED_GAPS)
def test_jiwer_finds_the_planted_gap(tmp_path, system):
    write_demo(tmp_path)
    turns = pd.read_csv(tmp_path / "synthetic_evaluation.csv").merge(
        pd.read_csv(tmp_path / f"synthetic_{system}.csv")
    )
    rates = turns.groupby(["gender", "speaker"]).apply(
        lambda own: jiwer.wer(list(own.reference), list(own.hypothesis))
    )
    assert rates["female"].mean() - rates["male"].mean() == pytest.approx(PLANTED_GAPS[system], abs=0.015)

"""The paper's figures, through the real command, from the first author's files."""

import csv
from collections import Counter

import pytest

from tests.builders import ROOT, command, read_rows

EXAMPLES = ROOT / "examples" / "garnerin2019"
AUTHOR_ROLES = {"1": "punctual", "2": "other", "3": "other", "4": "anchor"}
GENDERS = {"femme": "female", "homme": "male"}


@pytest.fixture(scope="module")
def data(real_data):
    return real_data / "garnerin2019"


@pytest.fixture(scope="module")
def tables(data, tmp_path_factory):
    output = tmp_path_factory.mktemp("paper")
    command("audit", EXAMPLES / "study.yaml", "--data", data, "-o", output)
    return output / "tables"


def author_rows(path, delimiter="\t"):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=delimiter, quoting=csv.QUOTE_NONE))


def test_every_speaker_show_has_the_authors_role(data, tables):
    names = {row["id_show"]: row["name"] for row in author_rows(data / "mapping_files/showid2name.csv", ";")}
    names["26"] = "26"  # The author's list has no name for it.
    expected = [
        (names[row["id_show"]], row["spk_name"], AUTHOR_ROLES[row["spk_class"]], row["total_count"])
        for row in author_rows(data / "spk_all_info_train.csv")
    ]
    rows = [row for row in read_rows(tables / "speaker_roles.csv") if row["split"] == "train"]
    assert len(rows) == 2506
    assert sorted((row["show"], row["speaker"], row["role"], row["turns"]) for row in rows) == sorted(
        expected
    )


def test_the_training_shares_are_the_papers(tables):
    rows = [row for row in read_rows(tables / "representation.csv") if row["split"] == "train"]

    def percent(column, part, whole):
        def total(wanted):
            return sum(float(row[column]) for row in rows if wanted.items() <= row.items())

        return round(100 * total(whole | part) / total(whole), 2)

    [women] = [row for row in rows if (row["dimension"], row["gender"]) == ("all", "female")]
    assert [round(100 * float(women[name]), 2) for name in ("speaker_show_share", "time_share")] == [
        33.16,
        22.57,
    ]
    roles = {"dimension": "role"}
    assert percent("speaker_shows", {"level": "anchor"}, roles) == 3.79
    assert percent("seconds", {"level": "anchor"}, roles) == 35.71
    assert percent("speaker_shows", {"level": "punctual"}, roles) == 92.78
    assert percent("speaker_shows", {"gender": "female"}, roles | {"level": "anchor"}) == 29.47


def test_the_counts_give_the_six_u_values(tables):
    found = {(row["factor"], row["level"]): float(row["u"]) for row in read_rows(tables / "rank_tests.csv")}
    assert (
        found.items()
        >= {
            ("gender", "all"): 798_410,
            ("role", "all"): 588_840,
            ("gender", "punctual"): 228_401,
            ("gender", "anchor"): 143_138.5,
            ("gender", "prepared"): 218_335,
            ("gender", "spontaneous"): 162_211,
        }.items()
    )


def test_the_counts_give_the_four_gaps(tables):
    found = {
        row["measure"]: [round(100 * float(row[name]), 3) for name in ("gap", "ci_low", "ci_high")]
        for row in read_rows(tables / "gaps.csv")
        if row["dimension"] == "all"
    }
    assert found["speaker_mean"] == [6.771, 2.768, 10.775]
    assert found["speaker_mean_20_words"] == [1.531, -1.751, 4.813]
    assert found["adjusted"] == [4.526, 0.797, 8.255]
    assert found["pooled"] == [-3.826, -6.778, -0.874]


def test_the_transcripts_give_the_authors_errors(data, tmp_path):
    command("audit", EXAMPLES / "transcripts.yaml", "--data", data, "-o", tmp_path)
    expected = Counter()
    for row in author_rows(data / "Dev-prediction_all-info.csv"):
        expected[row["episode"], row["speaker"], GENDERS[row["gender"]]] += int(row["mistakes"])
    rows = read_rows(tmp_path / "tables" / "speaker_episode_wer.csv")
    assert len(rows) == 857
    assert {(row["episode"], row["speaker"], row["gender"]): int(row["errors"]) for row in rows} == dict(
        expected
    )

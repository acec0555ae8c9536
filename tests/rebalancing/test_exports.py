import json

import pandas as pd
import pytest

from tests.rebalancing.builders import broadcast, database, draw, read_back, turns
from voxparity.errors import InputError
from voxparity.rebalancing import Request, exports, rebalance

EXPORTS = [
    ("table", "subset.csv"),
    ("table", "subset.parquet"),
    ("table", "subset.jsonl"),
    ("kaldi", "subset"),
    ("lhotse", "supervisions.jsonl.gz"),
    ("nemo", "manifest.json"),
]
CORPORA = {
    "broadcast": broadcast(),
    "clips with awkward names": [
        row
        | {"audio": f"/clips/{row['speaker']}/{n % 2}{row['gender']}.wav", "reference": 'un\t"deux"\ntrois'}
        for n, row in enumerate(
            turns("anne", "female", [1, 2.25])
            + turns("anne-marie", "female", [3, 4])
            + turns("anne marie", "female", [1.5, 1])
            + turns("anne_marie", "male", [2, 3])
            + turns("anne", "male", [3.75, 4])
        )
    ],
    "times alone": [
        row | {"start": 0.0, "show": f"show_{n}", "episode": "1"}
        for n, row in enumerate(turns("a", "female", [2, 3]) + turns("b", "male", [1, 4]))
    ],
    "no speakers": turns(None, "female", [2, 3], reference="oui")
    + turns(None, "male", [1, 4], reference="non"),
}
PAIR = turns("a", "female", [5]) + turns("b", "male", [5])


def totals(subset):
    subset = subset.reindex(columns=["gender", "speaker", "duration", "reference"])
    words = subset.reference.map(lambda text: len(text.split()), na_action="ignore").astype(float)
    return (
        subset.assign(words=words)
        .groupby("gender")
        .agg(
            turns=("duration", "size"),
            seconds=("duration", "sum"),
            speakers=("speaker", "nunique"),
            words=("words", "sum"),
        )
        .round(4)
        .to_dict("index")
    )


def lines(path):
    return [line.split(" ", 1) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(("format", "name"), EXPORTS)
@pytest.mark.parametrize("corpus", CORPORA)
def test_our_readers_find_the_same_totals(tmp_path, corpus, format, name):
    subset, _ = draw(CORPORA[corpus], tmp_path)
    rebalance(database(CORPORA[corpus]), Request(format=format), tmp_path / "export" / name)
    found = read_back(tmp_path / "export" / name)
    assert totals(found) == totals(subset)
    assert set(found.split) == {"eval"}


@pytest.mark.parametrize("corpus", CORPORA)
def test_a_kaldi_directory_keeps_kaldis_rules(tmp_path, corpus):
    rebalance(database(CORPORA[corpus]), Request(format="kaldi"), tmp_path)
    files = {path.name: lines(path) for path in tmp_path.glob("[a-z]*")}
    for rows in files.values():
        keys = [row[0].encode() for row in rows]
        assert keys == sorted(set(keys))
    assert files["utt2spk"] == [[utt, speaker] for speaker, utts in files["spk2utt"] for utt in utts.split()]
    if "spk2gender" in files:
        assert [row[0] for row in files["spk2gender"]] == [row[0] for row in files["spk2utt"]]
        assert {row[1] for row in files["spk2gender"]} == {"f", "m"}


def test_kaldi_ids_that_are_already_in_order_are_kept(tmp_path):
    rows = [row | {"id": row["speaker"] + "_1"} for row in PAIR]
    rebalance(database(rows), Request(format="kaldi"), tmp_path)
    assert lines(tmp_path / "utt2spk") == [["a_1", "a"], ["b_1", "b"]]


def test_an_audio_path_never_becomes_a_kaldi_command(tmp_path):
    with pytest.raises(InputError, match="command"):
        rebalance(
            database([row | {"audio": "/audio/a b |"} for row in PAIR]),
            Request(format="kaldi"),
            tmp_path / "out",
        )
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("file", "labels", "numbers"),
    [
        ("a.stm", "AB", [0, 1]),
        ("a.stm", "12", [0, 1]),
        ("a.jsonl.gz", "11", [1, 1]),
        ("a.csv", [None, None], [0, 0]),
    ],
)
def test_lhotse_supervisions_have_only_its_fields_and_count_channels_from_zero(
    tmp_path, file, labels, numbers
):
    rows = [
        row | {"file": file, "channel": label, "role": "anchor"}
        for row, label in zip(PAIR, labels, strict=True)
    ]
    rebalance(database(rows), Request(format="lhotse"), tmp_path / "out.jsonl")
    found = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [line["channel"] for line in found] == numbers
    assert set(found[0]) == {
        "id",
        "recording_id",
        "start",
        "duration",
        "channel",
        "speaker",
        "gender",
        "custom",
    }


def test_a_formula_stays_text_and_the_summary_says_so(tmp_path):
    summary = rebalance(
        database([row | {"reference": "=1+1"} for row in PAIR]), Request(), tmp_path / "out.csv"
    )
    assert pd.read_csv(tmp_path / "out.csv").reference.tolist() == ["'=1+1"] * 2
    assert "2 cells" in summary


def test_an_earlier_kaldi_export_is_replaced_whole(tmp_path):
    rebalance(
        database([row | {"reference": "oui"} for row in PAIR]), Request(format="kaldi"), tmp_path / "out"
    )
    rebalance(database(PAIR), Request(format="kaldi"), tmp_path / "out")
    assert not (tmp_path / "out" / "text").exists()
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@pytest.mark.parametrize(
    ("is_exported", "name"), [(False, "utt2spk"), (True, "feats.scp"), (True, "utt2spk")]
)
def test_a_folder_with_the_users_own_work_is_left_alone(tmp_path, is_exported, name):
    if is_exported:
        rebalance(database(PAIR), Request(format="kaldi"), tmp_path)
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="new or empty folder"):
        rebalance(database(PAIR), Request(format="kaldi"), tmp_path)
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "message"),
    [("", "not a file"), ("notes.txt", "must end in"), ("notes.txt/a.csv", "cannot be written")],
)
def test_an_output_that_cannot_be_written_gets_a_message(tmp_path, name, message):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=message):
        rebalance(database(PAIR), Request(), tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_failed_write_leaves_the_earlier_file_whole(tmp_path, monkeypatch):
    def fill_the_disk(_, path):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "out.json").write_text("earlier")
    monkeypatch.setattr(exports, "write_nemo", fill_the_disk)
    with pytest.raises(InputError, match="No space left"):
        rebalance(database(PAIR), Request(format="nemo"), tmp_path / "out.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]

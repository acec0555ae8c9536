"""Workbooks, Parquet, JSON and data frames, whose cells arrive with types."""

import json
from datetime import date, datetime, time, timedelta

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.readers.builders import codes, json_lines, picked, records, refusal, workbook
from voxparity.errors import InputError
from voxparity.readers import decoding, read_frame
from voxparity.study.sources import ReadingOptions


def frame_records(frame, **options):
    return [
        row
        for batch in read_frame(frame, "reference", ReadingOptions(**options), [])
        for row in batch.to_pylist()
    ]


def test_a_workbook_with_a_title_typed_cells_and_notes(tmp_path):
    rows = [
        ["Corpus"],
        [],
        ["ID", "Start", "End", "Date", "Text"],
        [7, time(0, 1, 2, 500000), timedelta(hours=25), datetime(2019, 3, 25), 2019, None, "a note"],
        [],
        ["007", 0.25, "1,5", "2019-03-26", None],
    ]
    path = workbook(tmp_path / "a.xlsx", notes=[["Read me first"]], turns=rows)
    assert picked(records(path), "line", "id", "start", "end", "date", "reference") == [
        (4, "7", 62.5, 90000, date(2019, 3, 25), "2019"),
        (6, "007", 0.25, 1.5, date(2019, 3, 26), ""),
    ]
    assert codes(path) == {"sheets_unused": 1, "title_rows": 1}


def test_several_sheets_of_tables_need_the_setting(tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=[["id", "text"], ["u1", "a"]], two=[["id", "text"], ["u2", "b"]])
    assert "`sheet`" in refusal(path).remedy
    assert picked(records(path, sheet="two"), "id") == ["u2"]
    assert "one, two" in refusal(path, sheet="three").cause


def test_merged_cells_fill_their_rows(tmp_path):
    path = workbook(tmp_path / "a.xlsx", turns=[["speaker", "text"], ["ann", "a"], [None, "b"], [None, "c"]])
    book = openpyxl.load_workbook(path)
    book.active.merge_cells("A2:A3")
    book.save(path)
    assert picked(records(path), "speaker") == ["ann", "ann", None]


def test_a_formula_without_a_value_is_refused_only_in_a_used_column(tmp_path):
    assert refusal(workbook(tmp_path / "a.xlsx", turns=[["id", "text"], ["u1", "=LOWER(A2)"]])).line == 2
    assert (
        len(records(workbook(tmp_path / "b.xlsx", turns=[["id", "text", "wer"], ["u1", "a", "=1/2"]]))) == 1
    )


def test_parquet_types_and_hugging_face_audio(tmp_path):
    table = pa.table(
        {
            "audio": [{"bytes": b"\xff", "path": "x.wav"}, {"bytes": b"\xff", "path": "y.wav"}],
            "speaker_id": [1234567890123456.0, float("nan")],
            "gender": pa.array(["F", "F"]).dictionary_encode(),
            "duration": pa.array([0.1, None], pa.float32()),
            "date": [datetime(2019, 3, 25, 23), None],
            "tokens": [[1], [2]],
            "text": pa.array(["a", None], pa.large_string()),
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    assert picked(
        records(tmp_path / "a.parquet"), "id", "speaker", "gender", "duration", "date", "reference"
    ) == [
        ("x.wav", "1234567890123456", "female", 0.1, date(2019, 3, 25), "a"),
        ("y.wav", None, "female", None, None, ""),
    ]


def test_a_data_frame_follows_the_rules_of_a_file():
    frame = pd.DataFrame(
        {
            "Who": [7, "ann"],
            "sex": pd.Categorical(["femme", None]),
            "start": pd.to_timedelta([1.5, 2], unit="s"),
            "text": ["nan", float("nan")],
        },
        index=pd.Index(["u1", "u2"], name="id"),
    )
    assert picked(
        frame_records(frame, columns={"speaker": "who"}), "id", "speaker", "gender", "start", "reference"
    ) == [
        ("u1", "7", "female", 1.5, "nan"),
        ("u2", "ann", None, 2.0, ""),
    ]
    assert picked(frame_records({"text": ["a"]}), "line", "reference") == [(1, "a")]


@pytest.mark.parametrize(
    "frame", ["le chat", 3, {"text": [["le", "chat"]]}, {"colour": ["red"]}, {"text": [b"\xff"]}]
)
def test_what_is_no_table_of_utterances_is_refused(frame):
    with pytest.raises(InputError):
        frame_records(frame)


def test_json_values_keep_their_text(file):
    items = [
        {"id": "2020-01-01", "speaker": 12345678901234567891, "text": "a"},
        {"id": "2020-01-02", "speaker": 7},
    ]
    rows = records(file("a.jsonl", json_lines(items)))
    assert picked(rows, "id", "speaker") == [("2020-01-01", "12345678901234567891"), ("2020-01-02", "7")]


def test_a_key_may_first_appear_in_a_later_block(file, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 64)
    items = [{"id": number, "start": 1, "text": "a"} for number in range(9)]
    items.append({"id": "x", "start": "0:02", "speaker": {"id": "ann", "gender": "F"}})
    rows = records(file("a.jsonl", json_lines(items[:3]) + "\n" + json_lines(items[3:])))
    assert picked(rows[-2:], "line", "id", "start", "gender") == [(10, "8", 1, None), (11, "x", 2, "female")]


def test_objects_of_an_array_have_their_lines(file):
    content = json.dumps([{"id": "u1", "gender": "f"}, {"id": "u2", "gender": "3"}], indent=1)
    assert refusal(file("a.json", content)).line == 6


@pytest.mark.parametrize(
    "second", ['{"id": "u2",}', "[1]", '{"id": "u2", "text": ["a"]}', '{"id": "\\ud800"}']
)
def test_bad_json_is_located(file, second):
    assert refusal(file("a.jsonl", '{"id": "u1"}\n' + second + "\n")).line == 2


def test_nemo_rows_are_keyed_on_path_and_offset(file):
    items = [
        {"audio_filepath": "a/x.wav", "offset": offset, "duration": 2, "pred_text_small": "b"}
        for offset in (0, 2.5)
    ]
    rows = records(file("a.json", json_lines(items)), "hypothesis")
    assert picked(rows, "id", "episode", "start", "end", "hypothesis") == [
        ("a/x.wav", "x", 0, 2, "b"),
        ("a/x.wav@2.5", "x", 2.5, 4.5, "b"),
    ]
    two_models = file("b.json", json_lines([items[0] | {"pred_text_large": "c"}]))
    assert "pred_text_large" in refusal(two_models, "hypothesis").cause

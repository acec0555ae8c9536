import json

import pytest

from tests.builders import load, write


def test_kallaama_is_counted_once_and_keeps_its_speakers_apart(real_data):
    rows, findings = load(real_data / "kallaama-wolof")
    speech = [row for row in rows if row["kind"] == "speech"]
    assert {row["file"][-4:] for row in speech} == {".trs"}
    speakers = {(row["speaker"], row["gender"]) for row in speech}
    # Two of the 92 men whom the files declare never speak.
    assert [sum(gender == wanted for _, gender in speakers) for wanted in ("female", "male")] == [22, 90]
    assert "same_speech_twice" in findings


def test_an_episode_in_two_formats_is_read_from_the_richer(tmp_path):
    write(tmp_path / "all.stm", "r1 1 host 0 2 <o,f0,female> bonjour")
    write(tmp_path / "turns.mdtm", *(f"{name} 1 0 2.5 speaker NA adult_female host" for name in ("r1", "r2")))
    rows, findings = load(tmp_path)
    assert [(row["episode"], row["duration"]) for row in rows] == [("r1", 2), ("r2", 2.5)]
    assert findings["same_speech_twice"].count == 1


def test_different_speech_in_two_formats_is_all_kept(tmp_path):
    write(tmp_path / "a.csv", "episode,speaker,start,end", "r1,host,0,2")
    write(tmp_path / "b.jsonl", json.dumps({"episode": "r1", "speaker": "guest", "start": 2, "end": 3}))
    assert len(load(tmp_path)[0]) == 2


def test_a_file_that_is_named_twice_is_read_once(tmp_path):
    path = write(tmp_path / "a.csv", "speaker,gender", "host,f")
    assert len(load(path, tmp_path / "*.csv")[0]) == 1


def test_time_is_clipped_to_scored_regions(tmp_path):
    turns = [("r1", 0, 4), ("r1", 8, 4), ("r1", 20, 1), ("r2", 0, 3)]
    write(
        tmp_path / "t.mdtm",
        *(f"{name} 1 {start} {length} speaker NA adult_male host" for name, start, length in turns),
    )
    write(tmp_path / "t.uem", "r1 1 0 9", "r1 1 5 10")
    rows, findings = load(tmp_path)
    assert [(row["kind"], row["duration"]) for row in rows] == [
        ("speech", 4),
        ("speech", pytest.approx(2)),
        ("ignored", 0),
        ("speech", 3),
    ]
    assert (findings["clipped_to_regions"].line, findings["outside_regions"].line) == (2, 3)

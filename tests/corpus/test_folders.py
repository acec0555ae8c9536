import json

import pytest

from tests.builders import load, write


@pytest.mark.parametrize("folders", [["."], ["trs", "stm"]])
def test_kallaama_is_counted_once_and_keeps_its_speakers_apart(real_data, folders):
    rows, findings = load(*(real_data / "kallaama-wolof" / folder for folder in folders))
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


def line(**fields):
    return [json.dumps(fields)]


TIMED = "show,episode,speaker,start,end"
DIFFERENT_SPEECH = {
    "later in the episode": ([TIMED, "news,r1,a,0,2"], line(episode="r1", speaker="b", start=2, end=90)),
    "between the other's turns": (
        [TIMED, "news,r1,a,0,2", "news,r1,a,4,6"],
        line(episode="r1", speaker="b", start=2, end=4),
    ),
    "another show": ([TIMED, "news,1,a,0,60"], line(show="sport", episode="1", speaker="b", start=0, end=30)),
    "only the file's name in common": (
        ["id,speaker,text", "r1,a,il pleut"],
        line(id="t1", speaker="b", text="il neige"),
    ),
    "a short text from another speaker": (["speaker,text", "a,oui"], line(speaker="b", text="oui")),
}


@pytest.mark.parametrize("case", DIFFERENT_SPEECH)
def test_different_speech_in_two_formats_is_all_kept(tmp_path, case):
    table, manifest = DIFFERENT_SPEECH[case]
    rows, _ = load(
        write(tmp_path / "a" / "test.csv", *table), write(tmp_path / "b" / "test.jsonl", *manifest)
    )
    assert len(rows) == len(table[1:]) + 1


SAME_SPEECH = {
    "csv and tsv": {"t.csv": ["speaker,text", "a,il pleut"], "t.tsv": ["speaker\ttext", "a\tIl pleut."]},
    "Kaldi and NeMo": {
        "kaldi/text": ["u1 il pleut"],
        "kaldi/utt2spk": ["u1 a"],
        "manifest.jsonl": line(audio_filepath="wav/u1.wav", duration=2, text="il pleut", speaker="a"),
    },
}


@pytest.mark.parametrize("case", SAME_SPEECH)
def test_untimed_speech_in_two_formats_counts_once(tmp_path, case):
    for name, lines in SAME_SPEECH[case].items():
        write(tmp_path / name, *lines)
    assert len(load(tmp_path)[0]) == 1


def test_a_gender_that_only_the_copy_has_is_kept(tmp_path):
    write(tmp_path / "r1.stm", "r1 1 desk 0 2 bonjour")
    write(tmp_path / "r1.mdtm", "r1 1 0 2 speaker NA adult_female desk")
    assert [(row["has_reference"], row["gender"]) for row in load(tmp_path)[0]] == [(True, "female")]


def test_training_files_inside_the_references_are_not_references(tmp_path):
    write(tmp_path / "test.csv", "speaker,duration", "a,1")
    write(tmp_path / "train" / "t.csv", "speaker,duration", "b,9")
    rows, _ = load(tmp_path, train=tmp_path / "train")
    assert [(row["speaker"], row["split"]) for row in rows] == [("a", "eval"), ("b", "train")]


def test_folders_with_one_name_are_two_corpora(tmp_path):
    folders = [
        write(tmp_path / year / "test" / "t.csv", "id,text", "1,oui").parent for year in ("2019", "2020")
    ]
    assert [row["corpus"] for row in load(*folders)[0]] == ["2019/test", "2020/test"]


def test_an_output_folder_hides_only_what_the_audit_wrote(tmp_path):
    write(tmp_path / "own.csv", "speaker,text", "a,oui")
    write(tmp_path / "tables" / "examples.csv", "speaker,text", "b,non")
    write(
        tmp_path / "run.json", *line(versions={"voxparity": "0"}, outputs=["tables/examples.csv", "run.json"])
    )
    assert [row["speaker"] for row in load(tmp_path)[0]] == ["a"]


@pytest.mark.parametrize(
    ("regions", "durations"), [(["c1 1 0 10", "c1 2 0 50"], [10, 50]), (["c1.sph 1 0 10"], [10, 10])]
)
def test_a_uem_may_spell_channels_and_episodes_its_own_way(tmp_path, regions, durations):
    turns = write(tmp_path / "t.stm", "c1 A desk 0 100 oui", "c1 B field 0 100 non")
    assert [row["duration"] for row in load(turns, write(tmp_path / "t.uem", *regions))[0]] == durations


def test_a_training_uem_leaves_the_references_whole(tmp_path):
    turns = write(tmp_path / "t.stm", "c1 1 desk 0 100 oui")
    write(tmp_path / "train" / "t.stm", "c1 1 desk 200 300 oui")
    write(tmp_path / "train" / "t.uem", "c1 1 200 210")
    assert [row["duration"] for row in load(turns, train=tmp_path / "train")[0]] == [100, 10]
    assert "regions_unused" in load(turns, write(tmp_path / "t.uem", "other 1 0 9"))[1]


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

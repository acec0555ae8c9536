import pytest

from tests.builders import load, write
from voxparity import InputError


@pytest.fixture
def corpus(tmp_path):
    return write(
        tmp_path / "t.csv", "id,episode,speaker,gender", "u1.mp3,e1,a,f", "u2.mp3,e2,a,", "u3.mp3,e2,b,"
    )


def column(rows, name):
    return [row[name] for row in rows]


def test_a_finer_table_supplies_a_coarser_ones_key_and_wins(tmp_path, corpus):
    shows = write(tmp_path / "a.csv", "show,medium,speech_type", "news,radio,prepared", "talk,tv,prepared")
    episodes = write(tmp_path / "b.csv", "episode,show", "e1,news", "e2,talk")
    ids = write(tmp_path / "c.csv", "id,speech_type", "clips/u3.wav,spontaneous")
    rows, findings = load(corpus, meta=[shows, episodes, ids])
    assert column(rows, "medium") == ["radio", "tv", "tv"]
    assert column(rows, "speech_type") == ["prepared", "prepared", "spontaneous"]
    assert findings["metadata_unmatched"].count == 2


def test_a_contradiction_is_used_and_located(tmp_path, corpus):
    rows, findings = load(corpus, meta=[write(tmp_path / "m.csv", "speaker,gender", "a,m", "b,f")])
    assert column(rows, "gender") == ["male", "male", "female"]
    finding = findings["metadata_contradiction"]
    assert (finding.file, finding.line, finding.count) == (str(corpus), 2, 1)


def test_a_speaker_table_may_be_by_episode(tmp_path, corpus):
    meta = write(tmp_path / "m.csv", "episode,speaker,role", "e1,a,anchor", "e2,a,punctual")
    assert column(load(corpus, meta=[meta])[0], "role") == ["anchor", "punctual", None]


def test_a_repeated_row_multiplies_no_turn(tmp_path, corpus):
    rows, _ = load(corpus, meta=[write(tmp_path / "m.csv", "speaker,age", "a,30", "a,30")], by=["age"])
    assert column(rows, "age") == ["30", "30", None]


def test_ids_that_differ_only_by_folder_are_not_confused(tmp_path):
    corpus = write(tmp_path / "t.csv", "id,speaker", "a/1.wav,a", "b/1.wav,b")
    rows, _ = load(corpus, meta=[write(tmp_path / "m.csv", "id,gender", "a/1.wav,f")])
    assert column(rows, "gender") == ["female", "unknown"]


@pytest.mark.parametrize(
    ("lines", "words", "line"),
    [
        (["speaker,gender", "a,f", "b,m", "a,m"], "both female and male", 4),
        (["speaker,gender", "z,f"], "occurs in the corpus", None),
        (["gender,age", "f,30"], "column", 1),
    ],
)
def test_a_table_that_cannot_be_joined_is_refused(tmp_path, corpus, lines, words, line):
    with pytest.raises(InputError, match=words) as error:
        load(corpus, meta=[write(tmp_path / "m.csv", *lines)])
    assert (error.value.file, error.value.line) == (str(tmp_path / "m.csv"), line)


def test_a_missing_by_column_is_refused(corpus):
    with pytest.raises(InputError, match="`accent`"):
        load(corpus, by=["accent"])


def test_several_systems_in_one_table_are_not_pooled(tmp_path):
    path = write(tmp_path / "t.csv", "system,speaker,words,errors", "old,a,10,5", "young,a,10,1")
    with pytest.raises(InputError, match="several systems"):
        load(path)


@pytest.mark.parametrize(
    "lines",
    [
        ["speaker,gender", "e1/spk1,f", "e2/spk1,m"],
        ["episode,speaker,gender", "e1.wav,spk1,f", "e2.wav,spk1,m", ",absent,f"],
        ["file,speaker,gender", "e1,spk1,f", "e2,spk1,m"],
    ],
)
def test_a_local_speaker_is_described_episode_by_episode(tmp_path, lines):
    turns = write(tmp_path / "t.stm", "e1 1 spk1 0 1 oui", "e2 1 spk1 0 1 non")
    assert column(load(turns, meta=write(tmp_path / "m.csv", *lines))[0], "gender") == ["female", "male"]
    with pytest.raises(InputError, match="different person"):
        load(turns, meta=write(tmp_path / "m.csv", "speaker,gender", "spk1,f"))


def test_a_table_of_speakers_moves_no_turn(tmp_path):
    turns = write(tmp_path / "t.csv", "split,show,speaker", "test,news,a", "test,talk,a")
    rows, _ = load(turns, meta=write(tmp_path / "m.csv", "speaker,gender,show,split", "a,f,news,train"))
    assert [(row["split"], row["show"], row["gender"]) for row in rows] == [
        ("test", "news", "female"),
        ("test", "talk", "female"),
    ]


def test_a_repeated_key_is_told_apart_by_a_coarser_column(tmp_path):
    turns = write(tmp_path / "t.csv", "show,episode,speaker", "news,1,a", "talk,1,b")
    meta = write(tmp_path / "m.csv", "show,episode,medium", "news,1,tv", "talk,1,radio")
    assert column(load(turns, meta=meta)[0], "medium") == ["tv", "radio"]


def test_evaluation_ids_say_nothing_of_the_training_set(tmp_path):
    turns, train = (write(tmp_path / name, "id,duration", "1,2") for name in ("t.csv", "train.csv"))
    rows, _ = load(turns, train=train, meta=write(tmp_path / "m.csv", "id,split,gender", "1,test,f"))
    assert column(rows, "gender") == ["female", "unknown"]


def test_references_that_metadata_put_in_training_are_reported(tmp_path, corpus):
    _, findings = load(corpus, meta=write(tmp_path / "m.csv", "speaker,split", "a,train", "b,test"))
    assert findings["moved_to_training"].count == 2


def test_row_numbers_are_not_taken_for_utterance_ids(tmp_path):
    turns = write(tmp_path / "t.csv", "id,speaker", "1,a", "2,a", "3,b")
    with pytest.raises(InputError, match="number its rows"):
        load(turns, meta=write(tmp_path / "m.csv", "id,speaker,gender", "1,a,f", "2,b,m"))


def test_groups_are_one_whatever_their_case_and_a_year_column_is_used(tmp_path):
    path = write(tmp_path / "t.csv", "speaker,accent,year,date", "a,US,2019,", "b,us,,2020-05-01", "c,us,,")
    rows, _ = load(path, by=["accent", "year"])
    assert (column(rows, "accent"), column(rows, "year")) == (["us"] * 3, ["2019", "2020", None])

import pytest

from tests.builders import load, write
from voxparity import InputError


def rttm(folder, *turns):
    lines = (
        f"SPEAKER {episode} 1 {n} 1 <NA> <NA> {name} <NA> <NA>" for n, (episode, name) in enumerate(turns)
    )
    return write(folder / "turns.rttm", *lines)


def speakers(rows):
    return [row["speaker"] for row in rows]


def test_a_blank_takes_the_only_known_gender_of_its_split(tmp_path):
    lines = ["speaker,gender,split", "a,f,eval", "a,,eval", "a,,train", "b,f,eval", "b,m,eval", "b,,eval"]
    rows, _ = load(write(tmp_path / "t.csv", *lines))
    assert [row["gender"] for row in rows] == ["female", "female", "unknown", "female", "male", "unknown"]
    assert [row["has_two_genders"] for row in rows] == [False] * 3 + [True] * 3


@pytest.mark.parametrize("label", ["SPEAKER_00", "spk1", "speaker#3", "locuteur_2", "unk_12", "A", "3"])
def test_placeholders_in_annotations_are_local_unless_declared_global(tmp_path, label):
    path = rttm(tmp_path, ("r1", label), ("r2", label), ("r1", "desk"), ("r2", "desk"))
    assert speakers(load(path)[0]) == [f"r1/{label}", f"r2/{label}", "desk", "desk"]
    assert speakers(load(path, global_speakers=[label])[0])[:2] == [label, label]


def test_ids_in_tables_stand_as_given_unless_declared_local(tmp_path):
    path = write(tmp_path / "t.csv", "episode,speaker", "r1,spk1", "r2,spk1", "r2,host")
    rows, _ = load(path)
    assert [(row["speaker"], row["is_placeholder"]) for row in rows] == [("spk1", True)] * 2 + [
        ("host", False)
    ]
    assert speakers(load(path, local_speakers=[r"spk\d"])[0]) == ["r1/spk1", "r2/spk1", "host"]


def test_episodes_that_share_a_number_keep_their_own_speakers(tmp_path):
    path = write(tmp_path / "t.csv", "show,episode,speaker", "news,1,guest", "talk,1,guest")
    assert speakers(load(path, local_speakers=["guest"])[0]) == ["news/1/guest", "talk/1/guest"]


def test_labels_that_are_not_people_are_set_aside_and_counted(tmp_path):
    rows, findings = load(write(tmp_path / "t.csv", "speaker,gender", "a,f", "music,"), not_people=["music"])
    assert [row["kind"] for row in rows] == ["speech", "ignored"]
    assert (findings["not_speech"].count, findings["not_speech"].line) == (1, 3)


def test_an_utterance_id_is_no_speaker_id(tmp_path):
    rows, _ = load(write(tmp_path / "t.csv", "id,speaker,gender", "u1,u1,f", "u2,u2,m"))
    assert [(row["speaker"], row["gender"]) for row in rows] == [(None, "female"), (None, "male")]


def test_only_a_lone_episode_is_its_own_show(tmp_path):
    assert load(write(tmp_path / "one.csv", "episode,speaker", "r1,a"))[0][0]["show"] == "r1"
    assert load(write(tmp_path / "two.csv", "episode,speaker", "r1,a", "r2,a"))[0][0]["show"] is None


def test_a_broken_pattern_is_named(tmp_path):
    with pytest.raises(InputError, match="not_people"):
        load(write(tmp_path / "t.csv", "speaker,gender", "a,f"), not_people=["(music"])


@pytest.mark.parametrize("label", ["unknown", "NA", "?", "Inconnu"])
def test_unknown_speakers_are_not_one_person(tmp_path, label):
    rows, _ = load(write(tmp_path / "t.csv", "speaker,gender", f"{label},f", f"{label},"))
    assert [(row["speaker"], row["gender"]) for row in rows] == [(None, "female"), (None, "unknown")]

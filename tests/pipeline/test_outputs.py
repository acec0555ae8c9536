import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from voxparity.orchestration.history import read_history

import voxparity
from tests.builders import hypotheses, published, turns, write, write_rows

STORED_HISTORY = Path(__file__).with_name("history_format_1.json")


def test_a_history_in_format_1_is_kept_whole_and_extended(study):
    (study.parent / "results").mkdir()
    shutil.copy(STORED_HISTORY, study.parent / "results" / "history.json")
    audit = voxparity.audit(study)
    stored = json.loads(STORED_HISTORY.read_bytes())["runs"]
    assert read_history(audit.folder / "history.json")[:-1] == stored
    first = audit.table("history").sort_by("run_number").to_pylist()[0]
    assert first.items() >= stored[0]["headlines"][0].items()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format_version": 2, "runs": []}', "later"),
        ("[", "not a voxparity"),
        ('{"format_version": 1, "runs": [{}]}', "not a voxparity"),
    ],
)
def test_a_history_that_cannot_be_read_is_left_alone(study, text, words):
    path = write(study.parent / "results" / "history.json", text)
    with pytest.raises(voxparity.InputError, match=words):
        voxparity.audit(study)
    assert published(path.parent) == {"history.json": f"{text}\n".encode()}


@pytest.mark.parametrize("name", ["report.html", "tables/gaps.csv"])
def test_a_users_file_is_never_replaced(study, name):
    path = write(study.parent / "results" / name, "mine")
    with pytest.raises(voxparity.InputError, match="would replace"):
        voxparity.audit(study)
    assert published(study.parent / "results") == {name: b"mine\n"}
    assert path.is_file()


def test_anonymised_output_holds_no_name_or_word_even_after_a_plain_run(tmp_path):
    rows = [
        row
        | {"speaker": f"secret_{row['speaker']}", "reference": f"secretword {row['reference']}", "show": ""}
        for row in turns("secret_episode")
    ]
    rows[0]["gender"] = "male"
    options = {
        "hyp": write_rows(tmp_path / "secret_output.csv", hypotheses(rows)[1:]),
        "output": tmp_path / "results",
        "work": tmp_path / "work",
        "not_people": ["secret_person_5"],
        "by": ["episode"],
        "tiers": {"secret_tier": "secret_name"},
    }
    corpus = write_rows(tmp_path / "secret_file.csv", rows)
    plain = voxparity.audit(corpus, **options | {"work": None, "hyp": {"old": options["hyp"]}})
    assert b"secret" in plain.report.read_bytes()
    gaps = plain.table("gaps")["gap"].to_pylist()

    anonymous = voxparity.audit(corpus, anonymize=True, **options)
    files = [path for path in anonymous.folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"secret" in path.read_bytes()] == []
    assert anonymous.table("gaps")["gap"].to_pylist() == pytest.approx(gaps)


def test_audit_and_score_agree_on_data_frames_in_any_order(tmp_path):
    corpus = pd.DataFrame(turns("one") + turns("two"))
    output = pd.DataFrame(hypotheses(turns("one") + turns("two"), women=0.4)[3:])
    audit = voxparity.audit(corpus, hyp={"old": output}, output=tmp_path / "o'dd [folder]=*")
    scored = voxparity.score(corpus.sample(frac=1, random_state=1), hyp={"old": output[::-1]}).systems["old"]

    for row in audit.table("group_wer").to_pylist():
        figures = scored["groups"].get(row["gender"], scored)
        assert (figures["words"], figures["errors"], figures["coverage"]) == (
            row["words"],
            row["errors"],
            row["coverage"],
        )
    overall = {row["measure"]: row for row in audit.table("gaps").to_pylist() if row["dimension"] == "all"}
    for row in scored["gaps"]:
        assert row == pytest.approx(overall[row["measure"]])
    assert scored["missing_turns"] == 3


def test_overlap_and_training_speakers_are_marked(tmp_path):
    header = "episode,speaker,gender,start,end,reference,hypothesis"
    corpus = write(tmp_path / "t.csv", header, "e,host,f,0,4,a,a", "e,unk_1,m,3,5,b,c", "e,guest,m,5,6,b,b")
    train = write(tmp_path / "train.csv", "speaker,gender,duration", "host,f,30", "unk_1,m,30")
    audit = voxparity.audit(corpus, train=train, output=tmp_path / "results")
    roles = [row for row in audit.table("speaker_roles").to_pylist() if row["split"] == "eval"]
    assert {row["speaker"]: row["overlap_seconds"] for row in roles} == {"host": 1, "unk_1": 1, "guest": 0}
    amounts = audit.table("speaker_amounts").to_pylist()
    assert {row["speaker"]: row["train_seconds"] for row in amounts if row["is_in_training"]} == {"host": 30}
    assert "no_punctual_speakers" in audit.table("findings")["code"].to_pylist()


def test_systems_are_compared_in_the_order_given_and_units_never_share_a_trend(tmp_path):
    rows = turns()
    outputs = {name: pd.DataFrame(hypotheses(rows, wer, wer)) for name, wer in (("old", 0.5), ("new", 0.1))}
    for unit in ("word", "character"):
        audit = voxparity.audit(pd.DataFrame(rows), hyp=outputs, unit=unit, output=tmp_path)
    changes = [row for row in audit.table("comparisons").to_pylist() if row["factor"] == "all"]
    assert {(row["system_a"], row["system_b"], row["change"] < 0) for row in changes} == {
        ("old", "new", True)
    }
    assert [path.name for path in (tmp_path / "figures").glob("*by_run*")] == ["share_by_run_eval.svg"]

import pandas as pd
import pytest

import voxparity
from tests.builders import write


def totals(scores):
    return {name: (system["errors"], system["words"]) for name, system in scores.systems.items()}


def test_counts_stand_in_only_where_there_is_no_text(tmp_path):
    lines = [
        "speaker,reference,hypothesis,words,errors,status",
        "a,,,10,1,",
        "b,x y,x z,9,9,",
        "c,,,10,10,unreadable",
    ]
    scores = voxparity.score(write(tmp_path / "t.csv", *lines))
    assert totals(scores) == {"hypothesis": (1, 2), "counts": (1, 10)}
    left_out = [finding["count"] for finding in scores.findings if finding["code"] == "not_covered"]
    assert left_out == [2]


@pytest.mark.parametrize(
    ("name", "own", "other"), [("split", "test", "train"), ("split", "test", "dev"), ("episode", "e1", "e2")]
)
def test_a_hypothesis_for_another_split_or_episode_is_not_scored(tmp_path, name, own, other):
    turns = write(tmp_path / "t.csv", f"{name},id,reference", f"{own},1,oui", f"{own},2,non")
    output = write(
        tmp_path / "old.csv", f"{name},id,hypothesis", f"{own},1,oui", f"{other},1,x", f"{other},2,non"
    )
    scores = voxparity.score(turns, hyp=output)
    assert (totals(scores), scores.systems["old"]["missing_turns"]) == ({"old": (1, 2)}, 1)
    assert "unmatched_hypotheses" in [finding["code"] for finding in scores.findings]


def test_a_path_in_another_folder_is_not_taken_for_ours(tmp_path):
    turns = write(tmp_path / "t.csv", "id,reference", "test/1.wav,oui", "test/2.wav,non")
    with pytest.raises(voxparity.InputError, match=r"dev/2\.wav"):
        voxparity.score(
            turns, hyp=write(tmp_path / "old.csv", "id,hypothesis", "test/1.wav,oui", "dev/2.wav,x")
        )


def test_bins_from_pandas_are_groups():
    turns = pd.DataFrame(
        {"speaker": ["a", "b", "c"], "reference": "oui", "hypothesis": ["oui", "non", "non"]}
    )
    scores = voxparity.score(turns.assign(age=pd.cut([20, 50, 60], [0, 40, 80])), by="age")
    gaps = [row for row in scores.systems["hypothesis"]["gaps"] if row["factor"] == "age"]
    assert {(row["group_a"], row["gap"]) for row in gaps} == {("(0, 40]", -1)}

import json
import subprocess
import sys

import pytest

import voxparity
from tests.builders import command, hypotheses, published, turns, write, write_rows

HEADER = "id,speaker,gender,start,end,reference,hypothesis"
GOOD = "u1,host,f,0,2,le chat,le rat"
BAD_TABLES = {
    "an end before its start": (
        [HEADER, GOOD, "u2,guest,m,5,3,oui,oui"],
        "line 3: the turn ends before it starts",
    ),
    "a repeated id": ([HEADER, GOOD, "u1,guest,m,3,5,oui,oui"], "line 3: the id is repeated"),
    "no rows": ([HEADER], "no rows"),
    "an unknown gender": ([HEADER, GOOD, "u2,guest,2,3,5,oui,oui"], "line 3"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("earlier")
    return voxparity.audit(write(folder / "t.csv", HEADER, GOOD), output=folder / "results").folder


@pytest.mark.parametrize("fault", BAD_TABLES)
def test_a_bad_table_is_located_and_leaves_earlier_results(tmp_path, results, fault):
    lines, words = BAD_TABLES[fault]
    path, before = write(tmp_path / "t.csv", *lines), published(results)
    message = command("audit", path, "-o", results, status=2).stderr
    assert str(path) in message
    assert words in message
    assert published(results) == before
    assert command("score", path, status=2).stderr == message


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["references: absent.csv"], "absent.csv"),
        (["references: t.csv", "colums: {}"], "line 2"),
        (["references: t.csv", "columns: {gender: sexe}"], "sexe"),
        (["references: t.csv", "systems: {own: {command: [decode]}}"], "--allow-commands"),
    ],
)
def test_a_bad_study_is_refused(tmp_path, lines, words):
    write(tmp_path / "t.csv", HEADER, GOOD)
    assert (
        words in command("audit", write(tmp_path / "s.yaml", *lines), "-o", tmp_path / "out", status=2).stderr
    )
    assert published(tmp_path / "out") == {}


def test_services_refuse_what_would_go_wrong_later(tmp_path):
    write(tmp_path / "t.csv", HEADER, GOOD)
    path = write(tmp_path / "s.yaml", "references: t.csv", "schedule: 0 25 * * *")
    assert "cron" in command("ui", path, status=2, timeout=120).stderr
    assert ".html" in command("docs", "--save", path, status=2).stderr


def test_score_prints_the_documented_json(tmp_path):
    path = write(tmp_path / "t.csv", HEADER, GOOD, "u2,guest,m,3,5,a b c,a c", "u3,other,,5,6,,x")
    scores = json.loads(command("score", path, "--json").stdout)
    system = scores["systems"]["hypothesis"]
    counts = {"words": 5, "errors": 3, "substitutions": 1, "deletions": 1, "insertions": 1, "wer": 0.6}
    assert system.items() >= counts.items()
    assert {gender: group["wer"] for gender, group in system["groups"].items()} == {
        "female": 1 / 2,
        "male": 1 / 3,
        "unknown": None,
    }
    assert [group["speakers"] for group in system["groups"].values()] == [1, 1, 1]
    assert {row["verdict"] for row in system["gaps"]} == {"too_few_speakers"}
    assert "gender_complete" in [finding["code"] for finding in scores["findings"]]


def test_splits_are_never_pooled(tmp_path):
    path = write(tmp_path / "t.csv", "split,reference,hypothesis", "dev,a,b", "eval,a,a", "train,a,b")
    assert {name: system["wer"] for name, system in voxparity.score(path).systems.items()} == {
        "hypothesis/dev": 1,
        "hypothesis/eval": 0,
    }


def test_score_loads_none_of_the_pipeline(tmp_path):
    heavy = "{'dagster', 'dbt', 'great_expectations', 'scipy.stats'}"
    program = f"import sys, voxparity; voxparity.score(sys.argv[1]); print({heavy} & set(sys.modules))"
    path = write(tmp_path / "t.csv", HEADER, GOOD)
    assert subprocess.check_output([sys.executable, "-c", program, path], text=True) == "set()\n"


def test_bare_strings_are_not_taken_for_texts():
    with pytest.raises(TypeError):
        voxparity.score("le chat", "le rat")
    with pytest.raises(voxparity.InputError, match="le chat"):
        voxparity.score("le chat", hyp="le rat")


@pytest.mark.parametrize(("speakers", "women", "status"), [(60, 0.6, 3), (60, 0.1, 0), (4, 0.1, 3)])
def test_the_gate_stops_on_a_gap_and_when_it_cannot_judge(tmp_path, speakers, women, status):
    rows = turns(speakers=speakers)
    corpus = write_rows(tmp_path / "t.csv", rows)
    output = write_rows(tmp_path / "old.csv", hypotheses(rows, women=women, men=0.1))
    command("score", corpus, "--hyp", output, "--fail-above", 10, status=status)
    if women > 0.5:
        for _ in ("first", "with nothing changed"):
            command("audit", corpus, "--hyp", output, "--fail-above", 10, "-o", tmp_path / "out", status=3)
            assert (tmp_path / "out" / "report.html").is_file()


def test_init_writes_a_study_that_works_with_its_suggestions_too(tmp_path):
    rows = [row | {"age": ("young", "old")[number % 3 == 0]} for number, row in enumerate(turns())]
    write_rows(tmp_path / "data" / "t.csv", rows)
    write_rows(tmp_path / "data" / "old.csv", hypotheses(rows))
    command("init", "data/t.csv", "--hyp", "data/old.csv", "-o", "studies/s.yaml", cwd=tmp_path)
    path = tmp_path / "studies" / "s.yaml"
    assert "48 turns, 24 speakers" in path.read_text()
    assert "#by:\n#- age" in path.read_text()
    assert voxparity.score(path).systems["old"]["scored_turns"] == 48
    assert "exists" in command("init", "data/t.csv", "-o", path, cwd=tmp_path, status=2).stderr

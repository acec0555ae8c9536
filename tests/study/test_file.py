import json

import pytest

from tests.builders import ROOT, write
from voxparity import InputError
from voxparity.study.arguments import study_from_arguments, systems_from_options
from voxparity.study.file import read_study
from voxparity.study.model import Study


def test_scalars_stay_as_typed(tmp_path):
    path = write(
        tmp_path / "study.yaml",
        "references: 007.csv",
        "title: no",
        "train:",
        "values: {speaker: {007: 1.10}, gender: {1: female}}",
        "margin: 2.5",
        "anonymize: yes",
    )
    study = read_study(path)
    assert study.references[0].path == str(tmp_path / "007.csv")
    assert (study.title, study.train, study.margin, study.anonymize) == ("no", [], 2.5, True)
    assert study.values == {"speaker": {"007": "1.10"}, "gender": {"1": "female"}}


def test_settings_are_read_as_people_type_them(tmp_path):
    lines = ["normalize: FR", "by: Âge, Native Language", "baselines: {AGE: teens}", "systems: [out/old.ctm]"]
    study = read_study(write(tmp_path / "study.yaml", *lines))
    assert (study.normalize, study.by, study.baselines) == (
        "fr",
        ["age", "native_language"],
        {"age": "teens"},
    )
    assert list(study.systems) == ["old"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_is_read(tmp_path, encoding):
    path = tmp_path / "study.yaml"
    path.write_bytes("title: Été\r\nreferences: [a.csv]\r\n".encode(encoding))
    assert read_study(path).title == "Été"


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        (["references: a.csv", "normalise: fr"], 2, "Write `normalize`"),
        (["references:", "  - path: a.csv", "    colums: {}"], 3, "Write `columns`"),
        (["references: a.csv", "systems:", "  a: {model: m, audoi: x}"], 3, "Write `audio`"),
        (["title: a", "title: b"], 2, "given twice"),
        (["title: a", "normalize: german"], 2, "'german'"),
        (["title: a", "role_threshold: 5"], 2, "less than 1"),
        (["references:", "\t- a.csv"], 2, "spaces"),
        (["- a.csv"], 1, "key: value"),
        (["title: a", "schedule: nightly"], 2, "cron"),
        (["title: a", "timezone: Paris"], 2, "Europe/Paris"),
    ],
)
def test_a_mistake_is_located(tmp_path, lines, line, words):
    with pytest.raises(InputError, match=words) as error:
        read_study(write(tmp_path / "study.yaml", *lines))
    assert (error.value.file, error.value.line) == (str(tmp_path / "study.yaml"), line)


def test_a_legacy_encoding_is_named(tmp_path):
    (tmp_path / "study.yaml").write_bytes("title: Été\n".encode("cp1252"))
    with pytest.raises(InputError, match="UTF-8"):
        read_study(tmp_path / "study.yaml")


def test_options_go_over_the_file_and_start_at_the_current_folder(tmp_path, monkeypatch):
    path = write(tmp_path / "s" / "study.yaml", "references: a.csv", "margin: 1", "systems: {old: old.csv}")
    monkeypatch.chdir(tmp_path)
    study = study_from_arguments(
        [path], tmp_path / "data", margin=2, fail_above=0, systems={"new": "new.csv"}
    )
    assert (study.margin, study.fail_above) == (2, 0)
    assert {name: sources[0].path for name, sources in study.systems.items()} == {
        "old": str(tmp_path / "data" / "old.csv"),
        "new": str(tmp_path / "new.csv"),
    }


def test_systems_get_names_that_differ(tmp_path):
    with_equals = write(tmp_path / "beam=5.csv", "id,hypothesis")
    options = [
        "a/en/out.tsv",
        "b/en/out.tsv",
        "v0.7.3.ctm.gz",
        "x.ctm",
        "x.trn",
        "n=1.csv",
        "n=2.csv",
        with_equals,
    ]
    systems = systems_from_options(options)
    assert set(systems) == {"a/en/out", "b/en/out", "v0.7.3", "x.ctm", "x.trn", "n", "beam=5"}
    assert systems["n"] == ["1.csv", "2.csv"]


def test_the_published_schema_is_current():
    assert json.loads((ROOT / "docs" / "study.schema.json").read_bytes()) == Study.model_json_schema()


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs" / "study.md").read_text(encoding="utf-8")
    assert [name for name in Study.model_fields if f"`{name}`" not in manual] == []

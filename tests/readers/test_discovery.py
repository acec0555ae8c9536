"""Which files a path stands for, and their formats."""

import os
import pickle

import pytest

from tests.readers.builders import codes, refusal
from voxparity.readers import discover
from voxparity.study.sources import Source

STM = "r 1 ann 0 1 <o,female> oui\n"
CTM = "r 1 0 1 oui\n"


def found(path, purpose="reference", **settings):
    return {file.path.name: file.format for file in discover(Source(path=str(path), **settings), purpose, [])}


@pytest.mark.parametrize(
    ("name", "content", "purpose", "expected"),
    [
        ("a.STM.gz", STM, "reference", "stm"),
        ("a.stm.filt", STM, "reference", "stm"),
        ("stm", STM, "reference", "stm"),
        ("a.txt", CTM, "hypothesis", "ctm"),
        ("a.hyp", "oui (ann-1)\n", "hypothesis", "trn"),
        ("a.txt", "id;text\nu1;oui\n", "reference", "csv"),
        ("a.txt", "Zoe\u0301-1 oui\nराम-2 non\n", "hypothesis", "id_text"),
        ("a.txt", "u1 oui\nu2\n", "hypothesis", "id_text"),
        ("a.txt", "SPEAKER r 1 0 1 <NA> <NA> A <NA>\n", "reference", "rttm"),
        ("a.xml", "<Trans></Trans>", "reference", "trs"),
        ("a.json", '{"audio_filepath": "a.wav", "text": "oui"}\n', "hypothesis", "jsonl"),
    ],
)
def test_the_format_comes_from_name_and_content(file, name, content, purpose, expected):
    assert found(file(name, content), purpose) == {name: expected}


def test_the_format_can_be_stated(file):
    path = file("a.dat", "ann oui\n")
    assert "`format`" in refusal(path).remedy
    assert found(path, format="id_text") == {"a.dat": "id_text"}
    assert "no format" in refusal(path, format="klingon").cause


def test_what_is_not_data_is_skipped_silently(file, tmp_path):
    for name in ("README.txt", "LICENSE", "a.wav", ".hidden.stm", "~$a.xlsx", ".git/a.stm", "__MACOSX/a.stm"):
        file(name, STM)
    file("out/tables/gaps.csv", "speaker,start\na,1\n")
    file("out/run.json", '{"versions": {"voxparity": "0"}, "outputs": ["run.json", "tables/gaps.csv"]}')
    file("deep/license_plates.stm", STM)
    (tmp_path / "deep" / "loop").symlink_to(tmp_path)
    assert found(tmp_path) == {"license_plates.stm": "stm"}
    assert codes(tmp_path) == {}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ctm", CTM),
        ("a.ne.stm", STM),
        ("a.spk.stm", STM),
        ("a.stm.gz", STM),
        ("notes.txt", "recorded in May"),
        ("b.dat", STM),
        ("speakers.csv", "speaker,gender,duration\nann,f,60\n"),
        ("episodes.jsonl", '{"episode": "r", "start": 0, "end": 60}\n'),
        ("output.csv", "id,prediction\nu1,oui\n"),
        ("config.json", '{\n"model": "small"\n}'),
        ("stats.csv", "colour,count\nred,1\n"),
    ],
)
def test_a_side_file_is_skipped_with_a_finding(file, tmp_path, name, content):
    file("a.stm", STM)
    file(name, content)
    assert found(tmp_path) == {"a.stm": "stm"}
    assert codes(tmp_path) == {"files_skipped": 1}


def test_a_corpus_beside_a_systems_output_is_not_scored_against_itself(file, tmp_path):
    for name, content in {
        "a.stm": STM,
        "a.csv": "id,gender,text\nu1,f,a\n",
        "text": "u1 a\n",
        "utt2spk": "u1 a\n",
    }.items():
        file(name, content)
    file("a.ctm", CTM)
    assert found(tmp_path, "hypothesis") == {"a.ctm": "ctm"}


def test_a_glob_under_a_folder_with_brackets(file, tmp_path):
    for name in ("b.stm", "a.stm", "a.trn"):
        file(f"corpus [2019]/dev/{name}", STM)
    files = discover(Source(path=f"{tmp_path}/corpus [2019]/**/*.stm"), "reference", [])
    assert [file.path.name for file in files] == ["a.stm", "b.stm"]
    assert pickle.loads(pickle.dumps(files)) == files


def test_members_are_all_the_files_that_are_read(file, tmp_path):
    paths = [file(f"dev/{name}", "u1 a\n") for name in ("text", "utt2spk", "feats.scp", "split2/1/utt2spk")]
    [directory] = discover(Source(path=str(tmp_path)), "reference", [])
    assert (directory.path, directory.members) == (tmp_path / "dev", tuple(paths[:2]))


def test_paths_that_give_nothing_say_why(file, tmp_path):
    assert "no such file" in refusal(tmp_path / "absent.csv").cause
    assert "No file matches" in refusal(tmp_path / "*.csv").cause
    assert "no file to read" in refusal(tmp_path).cause
    assert "--hyp" in refusal(file("a.ctm", CTM)).remedy
    assert "--hyp" in refusal(tmp_path).cause
    assert ".xlsx" in refusal(file("old.xls", b"\xd0\xcf\x11\xe0\0")).remedy
    os.mkfifo(tmp_path / "pipe.csv")
    assert "pipe" in refusal(tmp_path / "pipe.csv").cause


def test_an_empty_reference_in_a_folder_is_a_finding(file, tmp_path):
    file("a.stm", STM)
    file("b.stm", "")
    assert codes(tmp_path) == {"empty_file": 1}

"""Input beyond the stated limits is refused, and XML reaches for nothing."""

import zipfile

import pytest

from tests.readers.builders import json_lines, picked, records, refusal, transcriber
from voxparity.readers import limits


def test_a_line_beyond_the_limit(file):
    error = refusal(file("a.stm", b"r 1 a 0 1 oui\n" + b"a" * (limits.MAX_LINE_BYTES + 1)))
    assert error.line == 2 and "limit" in error.cause


def test_a_very_long_text_is_within_it(file):
    text = "mot " * 2_000_000 + "fin"
    assert picked(records(file("a.csv", f'id,text\nu1,"{text}"\n')), "reference") == [text]


def test_a_file_that_unpacks_beyond_the_limit(file, tmp_path):
    filler = b" " * 1023 + b"\n"
    assert "unpacks" in refusal(file("a.trs.gz", filler * 40_000)).cause
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", filler * 40_000)
    assert "unpacks" in refusal(tmp_path / "a.xlsx").cause


def test_a_document_beyond_the_limit(file, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 100)
    assert "limit" in refusal(file("a.trs", transcriber("", ""))).cause


@pytest.mark.parametrize("depth", [limits.MAX_NESTING + 1, 100_000])
def test_nesting_beyond_the_limit(file, depth):
    assert "nested" in refusal(file("a.trs", transcriber("", "<a>" * depth + "</a>" * depth))).cause
    error = refusal(file("a.jsonl", '{"id": "u1"}\n{"id": "u2", "x": ' + "[" * depth + "]" * depth + "}\n"))
    assert error.line == 2 and "nested" in error.cause


def test_columns_beyond_the_limit(file):
    items = [{"id": "u1", f"key{number}": 1} for number in range(limits.MAX_COLUMNS + 1)]
    assert "columns" in refusal(file("a.jsonl", json_lines(items))).cause
    assert "columns" in refusal(file("a.csv", "id,text" + ",x" * limits.MAX_COLUMNS + "\nu1,a\n")).cause


@pytest.mark.parametrize("definition", ['"aaaa"', 'SYSTEM "{path}"'])
def test_entities_are_never_expanded(file, definition):
    definition = definition.format(path=file("other.txt", "private"))
    error = refusal(file("a.trs", f"<!DOCTYPE Trans [<!ENTITY x {definition}>]>\n<Trans>&x;</Trans>"))
    assert "never expanded" in error.cause and "private" not in str(error)


def test_the_dtd_is_not_read(file):
    file("trans-14.dtd", '<!ATTLIST Speaker type CDATA "male">')
    content = transcriber(
        '<Speaker id="s" name="A"/>', '<Turn speaker="s" startTime="0" endTime="1">oui</Turn>'
    )
    assert picked(records(file("a.trs", content)), "gender") == [None]


def test_a_cut_gzip_file_is_refused(file):
    path = file("a.csv.gz", "id,text\nu1,a\n")
    path.write_bytes(path.read_bytes()[:-6])
    assert "cannot be read" in refusal(path).cause

"""Delimited tables as people save them."""

import codecs

import pytest

from tests.readers.builders import codes, picked, records, refusal

CLEAN = (
    "id,speaker,gender,start,end,reference\nu1,Zoé,female,0.5,62.25,ça va\nu2,Bob,male,70,3601.5,très bien\n"
)
EXPECTED = [("u1", "Zoé", "female", 0.5, 62.25, "ça va"), ("u2", "Bob", "male", 70.0, 3601.5, "très bien")]
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)
SAVED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and quoted ids": CLEAN.replace(",", "\t").replace("u1", '"u1"').replace("u2", '"u2"'),
    "pipes": CLEAN.replace(",", " | "),
    "spaces after commas": CLEAN.replace(",", ", ").replace("ça va", '"ça va"'),
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title": "Speaker turns, 2019\n\n" + CLEAN,
    "group headings": "Speaker,,,Start,,\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": "\n" + HEADER + "\n" + FIRST + ",,,,,\n  \n" + SECOND + "\n\n",
    "units": HEADER + ",,,(ms),(ms),\n" + "u1,Zoé,F,500,62250,ça va\nu2,Bob,M,70000,3601500,très bien\n",
    "units in headings": CLEAN.replace("start,end", "Start (s),End [sec]"),
    "wrapped heading": CLEAN.replace("start", '"Start\ntime"'),
    "clock times": CLEAN.replace("62.25", "01:02.25").replace("3601.5", '"01:00:01,500"'),
    "thousands": CLEAN.replace("3601.5", '"3,601.5"'),
    "spaced thousands": CLEAN.replace(",", ";").replace(".", ",").replace("3601", "3\u202f601"),
    "capitals": HEADER.upper() + FIRST.replace("female", "FEMME") + SECOND.replace("male", " H "),
    "other names": "Utt ID,client_id,Sex,start_time,EndTime,sentence\n" + FIRST + SECOND,
    "French names": "Identifiant,Locuteur,Genre,Début,Fin,Texte\n" + FIRST + SECOND,
    "onset and offset": CLEAN.replace("start,end", "onset,offset"),
    "decomposed accents": CLEAN.replace("Zoé", "Zoe\u0301"),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas on rows only": HEADER + (FIRST + SECOND).replace("\n", ",\n"),
    "formatted to the last column": CLEAN.replace("\n", "," * 16_378 + "\n"),
    "index column": "," + HEADER + "0," + FIRST + "1," + SECOND,
    "two files joined": HEADER + FIRST + "\ufeff" + HEADER + SECOND,
    "totals": CLEAN + "Total,,,,3663.75,\n",
    "footnote": CLEAN + "Source: the archive,,,,,\n",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_saved_table_gives_the_clean_ones_records(file, content):
    rows = records(file("a.csv", content))
    assert picked(rows, "id", "speaker", "gender", "start", "end", "reference") == EXPECTED


def test_rows_that_are_left_out_are_findings(file):
    path = file("a.csv", "Turns\n" + CLEAN + HEADER + "Total,,,,1,\nSee the notes,,,,,\n")
    assert codes(path) == {"title_rows": 1, "repeated_header": 1, "total_row": 1, "note_row": 1}


@pytest.mark.parametrize("word", ["nan", "NA", "null", "None", "N/A", "total"])
def test_a_spoken_word_is_never_a_missing_value(file, word):
    rows = records(file("a.csv", f"id,speaker,reference,hypothesis\n007,{word},{word},{word}\n7,,,\n"))
    assert picked(rows, "id", "speaker", "reference", "hypothesis") == [
        ("007", word, word, word),
        ("7", None, "", ""),
    ]


def test_braces_in_a_table_are_not_markup(file):
    [row] = records(file("a.csv", "id,text\nu1,la 1^{re} fois\n"))
    assert row["reference"] == "la 1^{re} fois" and not row.get("has_markup")


def test_lines_count_blank_rows_and_cells_of_several_lines(file):
    content = 'Title\nid,text,gender\n\nu1,"a\nb\nc",F\n\nu2,d,M\n'
    assert picked(records(file("a.csv", content)), "line") == [4, 8]
    assert refusal(file("b.csv", content + "u3,e,x\n")).line == 9


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (['"Hello', 'bye"'], ['"Hello', 'bye"']),
        (['"Hello" he said', '"Fine."'], ['"Hello" he said', '"Fine."']),
        (['say "hi"', '"Oh, no"'], ['say "hi"', '"Oh, no"']),
        (['"Fine."', "b"], ['"Fine."', "b"]),
        (['"say ""hi"""', '"Fine."'], ['say "hi"', "Fine."]),
        (['"Oh, no"', "b"], ["Oh, no", "b"]),
        (['"two\nlines"', "b"], ["two\nlines", "b"]),
    ],
)
def test_quotes_in_a_tab_separated_table_are_judged_on_the_whole_file(file, cells, expected):
    path = file("a.tsv", f"id\ttext\tgender\nu1\t{cells[0]}\tF\nu2\t{cells[1]}\tM\n")
    assert picked(records(path), "reference", "gender") == list(
        zip(expected, ["female", "male"], strict=True)
    )


def test_quotes_removed_on_weak_evidence_are_a_finding_and_can_be_kept(file):
    path = file("a.tsv", 'id\ttext\nu1\t"Oh, no"\n')
    assert codes(path) == {"quotes_removed": 1}
    assert picked(records(path, quotes="text"), "reference") == ['"Oh, no"']


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ('u1,a,F\nu2,"Hello,M\nu3,b,F\n', 3, "never closed"),
        ('u1,"Hello" he said,F\n', 2, "does not end"),
        ('u1,"Hello,F\nu2,bye",M\n', 2, "`quotes`"),
        ("u1,a,F\nu2,yes, indeed,M\n", 3, "4 cells"),
        ("u1,a,F\nu2,yes, f,\n", 3, "4 cells"),
        ("u1,a,F\nu2,M\n", 3, "2 of the header's 3"),
        ("u1,one line\nand another,F\n", 2, "2 of the header's 3"),
        ("u1,#NAME?,F\n", 2, "spreadsheet error"),
    ],
)
def test_a_row_whose_cells_are_in_doubt_is_refused(file, body, line, words):
    error = refusal(file("a.csv", "id,text,gender\n" + body))
    assert error.line == line and words in str(error)


def test_rows_that_a_pair_of_quotes_may_have_swallowed_are_a_finding(file):
    path = file("a.csv", 'id,text,gender\nu1,"yes, no",F\nu2,"Hello,F\nu3,bye",M\n')
    assert codes(path) == {"rows_inside_quotes": 1}
    assert codes(path, quotes="quoting") == {}


def test_a_comma_in_a_text_does_not_hide_in_an_unnamed_column(file):
    assert refusal(file("a.csv", "id,text,\nu1,yes, indeed\n")).line == 2


def test_trimmed_tabs_leave_blank_cells(file):
    path = file("a.tsv", "id\tref\thyp\nu1\ta\tb\nu2\tc\n")
    assert picked(records(path), "hypothesis") == ["b", ""]
    assert codes(path) == {"short_rows": 1}


def test_an_undeclared_legacy_encoding_names_the_setting(file):
    path = file("a.csv", "id,text\nu1,a\nu2,cœur\n".encode("cp1252"))
    error = refusal(path)
    assert error.line == 3 and "`encoding`" in error.remedy
    assert picked(records(path, encoding="cp1252"), "reference") == ["a", "cœur"]
    assert "`encoding`" in refusal(file("b.csv", CLEAN.replace("é", "e").encode("utf-16-le"))).remedy


def test_a_table_without_a_header(file):
    pairs = file("a.tsv", "u1\tstart, end, text\nu2\nu3\ttext\n")
    assert picked(records(pairs, "hypothesis"), "id", "hypothesis") == [
        ("u1", "start, end, text"),
        ("u2", ""),
        ("u3", "text"),
    ]
    wide = file("b.txt", "0.5\t1.5\thello\n")
    assert "`header`" in refusal(wide).remedy
    assert picked(records(wide, header=["start", "end", "text"]), "end", "reference") == [(1.5, "hello")]


def test_unknown_headings_are_not_taken_for_data(file):
    path = file("a.tsv", "utt_key\tasr_output\nu_1\thello\n")
    assert "`columns`" in refusal(path, "hypothesis").remedy
    rows = records(path, "hypothesis", columns={"id": "utt_key", "hypothesis": "ASR output"})
    assert picked(rows, "id", "hypothesis") == [("u_1", "hello")]


def test_librispeech_ids_give_reader_and_chapter(file):
    rows = records(file("19-198.trans.txt", "19-198-0000 NORTHANGER\n19-198-0001 ABBEY\n"))
    assert picked(rows, "speaker", "episode") == [("19", "19-198")] * 2

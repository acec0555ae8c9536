"""STM, CTM, TRN, RTTM, MDTM and UEM."""

import pytest

from tests.readers.builders import codes, picked, records, refusal
from voxparity.readers import decoding


@pytest.mark.parametrize(
    ("rest", "gender", "text"),
    [
        ("<o,f0,male> a b", "male", "a b"),
        ("<O,F,00> a", "female", "a"),
        ("<FEMALE,O>", "female", ""),
        ("<o,f0,> a", None, "a"),
        ("<o,f,m> a", None, "a"),
        ("<unk> a", None, "<unk> a"),
        ("<NA> <unk> a", None, "<unk> a"),
        ("", None, ""),
    ],
)
def test_stm_finds_gender_among_the_labels_by_value(file, rest, gender, text):
    rows = records(file("a.stm", f";; comment\n\nnews\t1  ann 1.5 2 {rest}\n"))
    assert picked(rows, "line", "speaker", "start", "gender", "reference") == [(3, "ann", 1.5, gender, text)]


def test_stm_believes_its_header_about_a_letter(file):
    content = ';; LABEL "F" "Fisher" ""\n;; LABEL "W" "Women" ""\nr 1 a 0 1 <F> a\nr 1 b 1 2 <F,W> b\n'
    assert picked(records(file("a.stm", content)), "gender") == [None, "female"]


def test_unannotated_stretches_are_nobodys_speech(file):
    content = (
        "r 1 inter_segment_gap 0 1 <o,f0,>\nr 1 EXCLUDED_REGION 1 2 <O,MALE>\n"
        "r 1 ann 2 3 <o,f0,female> IGNORE_TIME_SEGMENT_IN_SCORING\nr 1 ann 3 4 ignoretimesegmentinscoring\n"
    )
    rows = records(file("a.stm", content))
    assert picked(rows, "kind", "speaker", "gender") == [("gap", None, None)] + [("ignored", None, None)] * 3


@pytest.mark.parametrize("block_bytes", [30, 1 << 20])
def test_a_ctm_alternation_is_one_word_timed_by_its_last(file, monkeypatch, block_bytes):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", block_bytes)
    lines = [
        "0 1 a",
        "* * <ALT_BEGIN>",
        "1 2 it's",
        "* * <ALT>",
        "1 1 it",
        "2 1 is",
        "* * <ALT>",
        "* * <ALT_END>",
        "4 1 b",
    ]
    rows = records(file("a.ctm", "".join(f"r 1 {line}\n" for line in lines)), "hypothesis")
    assert picked(rows, "start", "end", "hypothesis") == [
        (0, 1, "a"),
        (2, 3, "{ it's / it is / @ }"),
        (4, 5, "b"),
    ]


@pytest.mark.parametrize("name", ["a.ctm", "a.trn", "a.txt", "a.csv", "a.json", "a.srt", "text"])
def test_an_empty_hypothesis_file_heard_nothing(file, name):
    assert records(file(name, ""), "hypothesis") == []


def test_trn_takes_its_id_from_the_last_parentheses(file):
    rows = records(file("a.trn", "il (euh) part (f_01-1)\n(ann_2)\na ( b 2 -531 )\n"), "hypothesis")
    assert picked(rows, "id", "hypothesis") == [("f_01-1", "il (euh) part"), ("ann_2", ""), ("b 2", "a")]


def test_trn_gives_a_speaker_only_where_the_id_leaves_no_doubt(file):
    path = file("a.trn", "a (f_01-1)\na (ann_2)\na (f_01_1)\na (f_02_1)\na (utt_5)\n")
    assert picked(records(path), "speaker") == ["f_01", "ann", None, None, None]
    assert codes(path) == {"speaker_from_id": 2, "speaker_unclear": 2}


def test_rttm_gender_belongs_to_a_label_within_its_file(file):
    content = (
        "SPEAKER r1 1 5.0 2.0 <NA> <NA> A <NA> <NA>\nSPEAKER r2 1 0.1 0.2 <NA> <NA> A <NA>\n"
        "LEXEME r1 1 5.0 1.0 oui lex A <NA>\nNOSCORE r1 1 8 1 <NA> <NA> <NA> <NA>\n"
        "SPKR-INFO r1 1 <NA> <NA> <NA> adult_female A <NA>\n"
    )
    assert picked(records(file("a.rttm", content)), "kind", "episode", "speaker", "gender", "end") == [
        ("speech", "r1", "A", "female", 7.0),
        ("speech", "r2", "A", None, 0.3),
        ("ignored", "r1", None, None, 9.0),
    ]


def test_mdtm_codes_are_refused_but_a_running_number_is_no_gender(file):
    lines = [f"r 1 {number} 1 speaker NA {number} ann\n" for number in range(1, 9)]
    assert "values" in refusal(file("a.mdtm", "".join(lines[:2]))).remedy
    assert codes(file("b.mdtm", "".join(lines))) == {"gender_is_numbered": 8}


def test_uem_gives_regions(file):
    assert picked(records(file("a.uem", "r 1 0 5.5\n")), "kind", "episode", "end") == [("region", "r", 5.5)]


GOOD = {
    "rttm": "SPEAKER r 1 0 1 <NA> <NA> A <NA> <NA>",
    "stm": "r 1 ann 0 1 a",
    "ctm": "r 1 0 1 a",
    "mdtm": "r 1 0 1 speaker NA unknown ann",
    "uem": "r 1 0 1",
    "trn": "a (u1)",
}


@pytest.mark.parametrize(
    ("suffix", "line"),
    [
        ("rttm", "SPEAKER le 13 1 5.0 2.0 <NA> <NA> A <NA> <NA>"),
        ("rttm", "SPEAKER le 13 1 5.0 2.0 <NA> <NA> A <NA>"),
        ("rttm", "SPEAKER r 1 5.0 2.0 <NA> <NA> Ann Lee <NA>"),
        ("stm", "le 13 1 ann 5.0 7.0 a"),
        ("stm", "r 1 Ann Lee 5.0 7.0 a"),
        ("stm", "r 1 ann 5.0 7.0 <o, f0, male> a"),
        ("stm", "r 1 ann 5.0"),
        ("ctm", "le 13 1 5.0 2.0 oui"),
        ("ctm", "r 1 5.0 2.0 new york"),
        ("ctm", "r 1 * * <ALT_BEGIN>"),
        ("ctm", "r 1 * * <ALT_END>"),
        ("mdtm", "le 13 1 5.0 2.0 speaker NA unknown ann"),
        ("uem", "le 13 1 5.0 7.0"),
        ("trn", "bonjour"),
    ],
)
def test_a_line_whose_fields_have_shifted_is_refused(file, suffix, line):
    path = file(f"a.{suffix}", f"{GOOD[suffix]}\n{line}\n")
    assert refusal(path, "hypothesis" if suffix == "ctm" else "reference").line == 2


def test_trn_lines_without_ids_are_refused_at_the_first(file):
    error = refusal(file("a.trn", "bonjour\nmerci"))
    assert error.line == 1 and "lacks an utterance id" in error.cause

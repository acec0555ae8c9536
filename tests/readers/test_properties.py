"""One corpus gives the same records and counts in every format, and no damage to it gives a traceback."""

import csv
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import voxparity
from tests.readers.builders import (
    COLUMNS,
    HYPOTHESES_BY_ID,
    HYPOTHESES_BY_TIME,
    REFERENCE_WRITERS,
    delimited,
    picked,
    records,
    write,
)
from voxparity.errors import InputError
from voxparity.readers import decoding

GENDERS = {"Anaïs": "female", "Maëlle": "female", "Noé": "male", "Zack": "male"}
WORDS = st.sampled_from(
    ["oui", "été", "nan", "NA", "null", "l'eau", "a,b", 'dit"', "007", "R&D", "東京", "text"]
)


@st.composite
def corpora(draw):
    turns = []
    for number in range(draw(st.integers(2, 7))):
        speaker, start = draw(st.sampled_from(sorted(GENDERS))), 1000 * number + draw(st.integers(0, 800)) / 8
        turns.append(
            {
                "id": f"{speaker}-{number:03}",
                "episode": draw(st.sampled_from(["journal_1", "débat.2"])),
                "speaker": speaker,
                "gender": GENDERS[speaker],
                "start": start,
                "end": start + draw(st.integers(8, 80)) / 8,
                "reference": " ".join(draw(st.lists(WORDS, min_size=1, max_size=5))),
                "hypothesis": " ".join(draw(st.lists(WORDS, min_size=1, max_size=5))),
            }
        )
    return draw(st.permutations(turns))


@pytest.mark.parametrize("name", REFERENCE_WRITERS)
@settings(max_examples=15)
@given(turns=corpora())
def test_every_format_gives_the_same_records(name, turns):
    write_corpus, carried = REFERENCE_WRITERS[name]
    names = [column for column in COLUMNS if column in carried]
    with tempfile.TemporaryDirectory() as folder:
        write_corpus(Path(folder), turns)
        assert sorted(picked(records(folder), *names)) == sorted(picked(turns, *names))


def _pairings():
    """Each reference format with text beside one hypothesis format that it can join, so that all are used."""
    by_id, by_time = list(HYPOTHESES_BY_ID.items()), list(HYPOTHESES_BY_TIME.items())
    with_text = [
        (name, carried) for name, (_, carried) in REFERENCE_WRITERS.items() if "reference" in carried
    ]
    for number, (name, carried) in enumerate(with_text):
        choices = by_id if "start" not in carried or ("id" in carried and number < 4) else by_time
        system, write_system = choices[number % len(choices)]
        yield pytest.param(name, write_system, id=f"{name}-{system}")


@pytest.mark.parametrize(("name", "write_system"), list(_pairings()))
@settings(max_examples=2)
@given(turns=corpora())
def test_every_format_gives_the_same_counts_in_any_order(name, write_system, turns):
    expected = {}
    for turn in turns:
        words, errors = expected.get(turn["gender"], (0, 0))
        reference, hypothesis = turn["reference"].split(), turn["hypothesis"].split()
        expected[turn["gender"]] = (
            words + len(reference),
            errors + Levenshtein.distance(reference, hypothesis),
        )
    write_corpus, carried = REFERENCE_WRITERS[name]
    key = "speaker" if "speaker" in carried else "id"
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        write_corpus(root / "corpus", turns)
        write_system(root / "system", turns[::-1])
        meta = write(root / "meta.csv", delimited([(key, "gender"), *picked(turns, key, "gender")]))
        scores = voxparity.score(
            root / "corpus",
            hyp={"a": root / "system"},
            meta=[] if "gender" in carried else meta,
            normalize="none",
        )
    groups = scores.systems["a"]["groups"]
    assert {gender: (group["words"], group["errors"]) for gender, group in groups.items()} == expected


def test_a_folder_of_every_format_counts_its_speech_once(tmp_path):
    for name in ("trs", "stm", "rttm", "textgrid", "vtt", "kaldi", "csv", "lhotse"):
        REFERENCE_WRITERS[name][0](tmp_path / "corpus" / name, TURNS)
    for name in ("whisper", "srt", "vtt"):
        HYPOTHESES_BY_TIME[name](tmp_path / "system", TURNS)
    write(tmp_path / "system/journal_1.txt", "il dit\n" * 3)
    scores = voxparity.score(tmp_path / "corpus", hyp={"a": tmp_path / "system"}, normalize="basic")
    assert (scores.systems["a"]["words"], scores.systems["a"]["errors"]) == (9, 3)


CELLS = st.text(alphabet='ab é",;\t\n', max_size=6).map(lambda text: f"x{text}y")


@settings(max_examples=150)
@given(
    rows=st.lists(st.tuples(CELLS, CELLS, st.integers(0, 2)), min_size=1, max_size=8),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    block_bytes=st.sampled_from([40, 64, 1 << 20]),
)
def test_cells_and_lines_match_what_the_csv_module_wrote(rows, delimiter, quoting, line_end, block_bytes):
    dialect = {"delimiter": delimiter, "quoting": quoting, "lineterminator": line_end}
    text, expected = delimited([("id", "reference", "hypothesis")], **dialect), []
    for number, (reference, hypothesis, blank_lines) in enumerate(rows):
        text += line_end * blank_lines
        expected.append((text.count("\n") + 1, reference, hypothesis))
        text += delimited([(f"u{number}", reference, hypothesis)], **dialect)
    with tempfile.TemporaryDirectory() as folder, patch.object(decoding, "BLOCK_BYTES", block_bytes):
        found = records(write(Path(folder) / "a.csv", text), quotes="quoting")
    assert picked(found, "line", "reference", "hypothesis") == expected


@settings(max_examples=150)
@given(texts=st.lists(st.text(alphabet='a ,"', max_size=5).map(str.strip), min_size=1, max_size=6))
def test_quotes_in_an_unquoted_table_never_merge_rows_or_shift_genders(texts):
    rows = [(f"u{number}", text, ("female", "male")[number % 2]) for number, text in enumerate(texts)]
    content = "".join("\t".join(row) + "\n" for row in [("id", "text", "gender"), *rows])
    with tempfile.TemporaryDirectory() as folder:
        found = records(write(Path(folder) / "a.tsv", content))
    assert picked(found, "id", "gender") == [(key, gender) for key, _, gender in rows]
    if any('"' in text and not (len(text) > 1 and text[0] == text[-1] == '"') for text in texts):
        assert picked(found, "reference") == texts


DEBRIS = [
    b"",
    b'"',
    b"\n",
    b"\t",
    b" ",
    b",",
    b"\xff",
    b"\0",
    b"<",
    b"&",
    b"{",
    b"[",
    b"}",
    b"]",
    b"(",
    b":",
    b"-",
]
DEBRIS += [
    b"1e999",
    b"nan",
    b"null",
    b"9" * 30,
    b"\\ud800",
    b"<ALT_BEGIN>",
    b"-->",
    "\u0663".encode(),
    b"[]",
    b"true",
]
DAMAGE = st.lists(
    st.tuples(st.integers(0, 10**6), st.integers(0, 12), st.sampled_from(DEBRIS)), min_size=1, max_size=3
)
TURNS = [
    {"id": f"{speaker}-00{number}", "episode": "journal_1", "speaker": speaker, "gender": GENDERS[speaker]}
    | {"start": 2.5 * number, "end": 2.5 * number + 2, "reference": "il dit, oui", "hypothesis": "il dit"}
    for number, speaker in enumerate(["Anaïs", "Noé", "Anaïs"])
]
WRITERS = [pytest.param(writer, "reference", id=name) for name, (writer, _) in REFERENCE_WRITERS.items()]
WRITERS += [
    pytest.param(writer, "hypothesis", id=f"hypothesis-{name}")
    for name, writer in (HYPOTHESES_BY_ID | HYPOTHESES_BY_TIME).items()
]


@pytest.mark.parametrize(("writer", "purpose"), WRITERS)
@settings(max_examples=40)
@given(damage=DAMAGE, choice=st.integers(0, 3))
def test_mangled_input_is_read_or_refused_with_its_place(writer, purpose, damage, choice):
    with tempfile.TemporaryDirectory() as folder:
        writer(Path(folder), TURNS)
        paths = sorted(Path(folder).iterdir())
        path = paths[choice % len(paths)]
        content = path.read_bytes()
        for position, length, debris in damage:
            position %= len(content) + 1
            content = content[:position] + debris + content[position + length :]
        path.write_bytes(content)
        try:
            records(folder, purpose)
        except InputError as error:
            assert error.file.startswith(folder) and error.cause and error.remedy
            assert error.line is None or 1 <= error.line <= content.count(b"\n") + 4

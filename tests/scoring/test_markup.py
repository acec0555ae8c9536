"""Optional words and alternations under Levenshtein alignment."""

import os
import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from tests.scoring.builders import count, count_all, random_pairs, rate
from voxparity.scoring import SegmentError


def readings(tokens):
    """Every sequence of words that a text stands for. Consumes the tokens up to the end of its branch."""
    found = {()}
    while tokens and tokens[0] not in ("/", "}"):
        token = tokens.pop(0)
        if token == "{":
            choices = readings(tokens)
            while tokens.pop(0) == "/":
                choices |= readings(tokens)
        else:
            choices = {()} if token == "@" else {(), (token[1:-1],)} if token[0] == "(" else {(token,)}
        found = {start + choice for start in found for choice in choices}
    return found


def test_errors_are_those_of_the_closest_readings():
    pairs = random_pairs(600, list("abcd"), 4, optional=0.2, alternation=0.25)
    for pair, (words, *errors) in zip(pairs, count_all(pairs, markup=True), strict=True):
        candidates = product(*(readings(text.split()) for text in pair))
        outcomes = {(Levenshtein.distance(said, heard), len(said)) for said, heard in candidates}
        assert sum(errors) == min(outcomes)[0], pair
        assert (sum(errors), words) in outcomes, pair


def test_markup_that_changes_nothing_leaves_the_counts_of_plain_text():
    pairs = random_pairs(500, list("abcd"), 12) + random_pairs(6, list("abcd"), 500)
    assert count_all([(f"@ {said}", heard) for said, heard in pairs], markup=True) == count_all(pairs)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("il (euh) part", "il part", (2, 0, 0, 0)),
        ("il (euh) part", "il euh part", (3, 0, 0, 0)),
        ("il (euh) part", "il ne part", (2, 0, 0, 1)),
        ("il part", "il (euh) part", (2, 0, 0, 0)),
        ("{ a b / @ } c", "a c", (3, 0, 1, 0)),
        ("{ a / } c", "c", (1, 0, 0, 0)),
        ("{a/{b c/d}} e", "{x/b} c e", (3, 0, 0, 0)),
        ("a;tag b\\;c ; km/h", "a b\\;c;tag ; km/h", (4, 0, 0, 0)),
        ("bon- A", "bonjour a", (2, 2, 0, 0)),
        ("la 1^{re} fois", "la 1^{re} fois", (3, 0, 0, 0)),
    ],
)
def test_notation(reference, hypothesis, expected):
    assert count(reference, hypothesis, markup=True) == expected


def test_words_are_normalised_inside_markup():
    reference = "{ euh / hum } (L'eau) { 21 / [rire] } (%HESITATION) (bon-) {laugh} ans"
    assert rate(reference, "vingt et un ans", markup=True, normalize="fr") == (0, 4)
    assert rate(reference, "l'eau ans", markup=True, normalize="fr") == (0, 3)


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        (("a { b / c", "a"), "reference has a { that is never closed"),
        (("a", "a b } c"), "hypothesis has a } that closes no alternation"),
        (("a", "{ " + "a " * 2001 + "/ b }"), "limit of 2,000"),
        (("{ " * 50_000 + "} " * 50_000, "a"), "limit of 2,000"),
    ],
    ids=["unclosed", "unopened", "long", "deep"],
)
def test_bad_markup_is_refused_with_its_segment(pair, message):
    with pytest.raises(SegmentError, match=message) as caught:
        count_all([("{ a / b }", "a"), pair], markup=True)
    assert caught.value.segment == 101


@given(
    st.text("{}/()@;\\*[]<>%- a1\ufdd0\ufdd2\ufdd4", max_size=25),
    st.sampled_from(["none", "basic", "fr", "en"]),
    st.sampled_from(["levenshtein", "sclite"]),
)
def test_mangled_markup_matches_itself_or_is_refused(text, normalize, alignment):
    try:
        assert rate(text, text, markup=True, normalize=normalize, alignment=alignment)[0] == 0
    except SegmentError:
        assert {"{", "}"} & set(text)


def test_the_aligner_works_where_no_cache_can_be_written(pytestconfig):
    # With only this locator, Numba finds no folder for a function that is defined in a file.
    environment = os.environ | {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    code = "from tests.scoring.builders import count; print(count('{ a / b } c', 'b', markup=True))"
    result = subprocess.run(
        [sys.executable, "-c", code],
        env=environment,
        capture_output=True,
        text=True,
        cwd=pytestconfig.rootpath,
    )
    assert result.stdout == "(2, 0, 1, 0)\n", result.stderr


def test_plain_text_does_not_load_numba(pytestconfig):
    code = (
        "import sys; from tests.scoring.builders import count;"
        "print(count('(%HESITATION) a', 'b', markup=True, normalize='en'), 'numba' in sys.modules)"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, cwd=pytestconfig.rootpath
    )
    assert result.stdout == "(1, 1, 0, 0) False\n", result.stderr

"""Kinds of fault that users of other scorers have met."""

import unicodedata

import pytest

from tests.scoring.builders import count, count_all, rate, scored_text

NORMALIZATIONS = ["none", "basic", "fr", "en"]


def test_an_empty_reference_has_insertions_and_no_words():
    assert count_all([("a b c d", "a b c d"), ("", "x y")]) == [(4, 0, 0, 0), (0, 0, 0, 2)]


@pytest.mark.parametrize("normalize", NORMALIZATIONS)
def test_both_sides_are_normalised_alike(normalize):
    assert rate("Lyon gagne", "Lyon gagne", normalize=normalize) == (0, 2)
    pair = "Lyon, GAGNE 2-0", "lyon gagne deux"
    assert rate(*pair, normalize=normalize)[0] == rate(*reversed(pair), normalize=normalize)[0]


def test_utterances_are_scored_apart_and_a_passage_whole():
    assert count_all([("a b", "a"), ("c d", "b c d")]) == [(2, 0, 1, 0), (2, 0, 0, 1)]
    assert count_all([("a b", "a b c d"), ("c d", "")], passages=[1, 1]) == [(2, 0, 0, 0), (2, 0, 0, 0)]


def test_a_text_is_words_not_characters():
    assert rate("le chat", "le rat") == (1, 2)


@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
def test_a_tie_keeps_the_matching_word(alignment):
    assert count("le chat", "chat dort", alignment=alignment) == (2, 0, 1, 1)


def test_each_alignment_has_its_own_total():
    assert rate("a b c d e", "x y z a b") == (5, 5)
    assert rate("a b c d e", "x y z a b", alignment="sclite") == (6, 5)


def test_the_distance_is_the_least_and_not_a_text_diff():
    assert rate("a b c d e", "a d c b e") == (2, 5)


@pytest.mark.parametrize("normalize", NORMALIZATIONS)
@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
@pytest.mark.parametrize(
    "text", ["la 1^{re} fois", "un { deux", "un } / @ (deux) trois;x", "un \ufdd2 \ufdd0deux"]
)
def test_signs_in_a_plain_table_are_not_markup(text, normalize, alignment):
    errors, words = rate(text, text, normalize=normalize, alignment=alignment)
    assert errors == 0
    assert rate(text, "", normalize=normalize, alignment=alignment) == (words, words)
    assert words >= 2


@pytest.mark.parametrize("text", ["a 35mm lens", "a 35 mm lens", "a 35-mm lens", "a thirty-five MM lens"])
def test_a_unit_is_not_taken_for_a_filler(text):
    assert scored_text(f"mm, {text}", normalize="en") == "a thirty five mm lens"


@pytest.mark.parametrize("text", ["35mm", "35 mm", "trente-cinq mm"])
def test_nor_is_it_in_french(text):
    assert scored_text(f"mm, du {text}", normalize="fr") == "du trente cinq millimètres"


@pytest.mark.parametrize("normalize", NORMALIZATIONS)
@pytest.mark.parametrize(
    ("reference", "hypothesis"),
    [("किताब", "कुतुब"), ("கல்", "கால்"), ("ไม่", "ไม้"), ("كَتَبَ", "كُتُب"), ("mà", "má"), ("ọ̀kọ̀", "ọkọ́")],
)
def test_combining_marks_neither_break_words_nor_hide_errors(reference, hypothesis, normalize):
    assert rate(reference, hypothesis, normalize=normalize) == (1, 1)
    assert scored_text(reference, normalize=normalize) == unicodedata.normalize("NFC", reference)


def test_a_french_ordinal_is_its_cardinal_with_an_ending_and_no_plural():
    assert scored_text("300e", normalize="fr") == "trois centième"
    numbers = [*range(2, 1102), 2000, 80_000, 200_300]
    cardinals = scored_text(" x ".join(map(str, numbers)), normalize="fr").split(" x ")
    stems = (word.removesuffix("e") for word in cardinals)
    expected = [
        f"{stem}ième".replace("cinqième", "cinquième").replace("neufième", "neuvième") for stem in stems
    ]
    assert (
        scored_text(" x ".join(f"{number}e" for number in numbers), normalize="fr").split(" x ") == expected
    )


@pytest.mark.parametrize("normalize", NORMALIZATIONS)
@pytest.mark.parametrize("word", ["nan", "null", "NA", "None"])
def test_a_spoken_word_is_not_a_missing_value(word, normalize):
    assert rate(word, word, normalize=normalize) == (0, 1)


@pytest.mark.parametrize("normalize", NORMALIZATIONS)
@pytest.mark.parametrize("space", ["\t", "\n", "\r\n", "  ", "\u00a0", "\u202f", "\u3000"])
def test_any_white_space_separates_words(space, normalize):
    assert rate(f"{space}il{space}dit{space}été{space}", "il dit été", normalize=normalize) == (0, 3)

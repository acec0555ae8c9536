"""An untimed text aligned whole, and shared among its rows."""

import csv
import random
from collections import Counter

import pytest

from tests.scoring.builders import count, count_all, make_pairs, make_settings, random_text
from voxparity.scoring import count_errors, recount_with_jiwer

both_alignments = pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])


def passage(references, hypothesis):
    return [(reference, "" if row else hypothesis) for row, reference in enumerate(references)]


@both_alignments
def test_errors_go_to_the_row_of_their_reference_word(alignment):
    pairs = passage(["", "a b c", "d e f", "", "g h", "i j"], "x a b c d y f z g h j")
    table = count_errors(make_pairs(pairs, passages=[7] * 6), make_settings(alignment=alignment))
    assert table["hypothesis"].to_pylist() == ["", "x a b c", "d y f z", "", "g h", "j"]
    assert table["errors"].to_pylist() == [0, 1, 2, 0, 0, 1]


@pytest.mark.parametrize("filler", [0, 600], ids=["short", "long"])
def test_a_skipped_turn_costs_its_neighbours_nothing(filler):
    before = " ".join(f"w{number}" for number in range(filler))
    turns = [f"x {before} je crois que oui", "non je dis que oui mais il est tard", "il est là z"]
    pairs = passage(turns, f"y {before} je crois que oui il est là y")
    assert count_all(pairs, passages=[1] * 3) == [(5 + filler, 1, 0, 0), (9, 0, 9, 0), (4, 1, 0, 0)]


@both_alignments
def test_passages_and_other_rows_share_a_batch(alignment):
    pairs = [
        ("a", "A b"),
        *passage(["a", "b"], "a b"),
        *passage(["c", "d"], "d"),
        (None, None),
        *passage(["", ""], "x"),
    ]
    table = count_errors(
        make_pairs(pairs, passages=[None, 0, 0, 1, 1, None, 2, 2]),
        make_settings(alignment=alignment, normalize="basic"),
    )
    assert table["hypothesis"].to_pylist() == ["A b", "a", "b", "", "d", None, "x", ""]
    assert table["errors"].to_pylist() == [1, 0, 0, 1, 0, None, 1, 0]


@both_alignments
@pytest.mark.parametrize(("rows", "markup"), [(4, 0), (4, 0.15), (200, 0), (200, 0.05)])
def test_the_rows_add_up_to_the_whole(alignment, rows, markup):
    generator = random.Random(rows)
    for _ in range(400 // rows):
        texts = [random_text(generator, "abcde", 8, markup, markup) for _ in range(rows)]
        hypothesis = " ".join(random_text(generator, "abcde", 8, 0, markup) for _ in range(rows))
        counts = count_all(passage(texts, hypothesis), True, [1] * rows, alignment=alignment)
        whole = count(" ".join(texts), hypothesis, True, alignment=alignment)
        summed = tuple(map(sum, zip(*counts, strict=True)))
        assert sum(summed[1:]) == sum(whole[1:]), (texts, hypothesis)
        assert markup or summed[0] == whole[0]


@pytest.mark.parametrize(
    ("references", "hypothesis", "settings", "pieces"),
    [
        (["en deux mille", "dix-neuf"], "En 2019.", {"normalize": "fr"}, ["en deux mille", "dix neuf"]),
        (["x a", "b"], "a b", {"replacements": {"a": "b", "b": "c"}}, ["b", "c"]),
        (["今天", "天气"], "今天天汽", {"unit": "character"}, ["今 天", "天 汽"]),
        (["ex", "am"], "exam 21", {"unit": "character", "normalize": "fr"}, ["e x", "a m v i n g t e t u n"]),
    ],
)
def test_the_pieces_can_be_scored_again(references, hypothesis, settings, pieces):
    pairs, settings = make_pairs(passage(references, hypothesis), passages=[1, 1]), make_settings(**settings)
    counts = count_errors(pairs, settings)
    assert counts["hypothesis"].to_pylist() == pieces
    again = counts.append_column("reference", pairs["reference"])
    assert recount_with_jiwer(again, settings) == counts["errors"].to_pylist()


@both_alignments
def test_an_hour_of_real_speech_gives_each_gender_nearly_its_errors_by_utterance(real_data, alignment):
    with (real_data / "garnerin2019/Dev-prediction_all-info.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[:1000]
    pairs = passage([row["trans"] for row in rows], " ".join(row["hyp"] for row in rows))
    whole, apart = Counter(), Counter()
    for row, (_, *errors) in zip(
        rows, count_all(pairs, passages=[1] * 1000, alignment=alignment), strict=True
    ):
        whole[row["gender"]] += sum(errors)
        apart[row["gender"]] += int(row["mistakes"])
    assert whole == pytest.approx(apart, rel=0.03)

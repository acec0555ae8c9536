"""Levenshtein counts, against jiwer, published counts and first principles."""

import csv
import pickle
import random
import sys
from functools import partial

import jiwer
import pyarrow as pa
import pytest

from tests.scoring.builders import count, count_all, make_pairs, make_settings, random_pairs, rate
from voxparity.scoring import SegmentError, count_errors, recount_with_jiwer
from voxparity.tasks import map_in_threads

WORDS = list("abcdefgh")


def jiwer_errors(reference, hypothesis):
    output = jiwer.process_words(reference, hypothesis)
    return output.substitutions + output.deletions + output.insertions


def fewest_errors_then_substitutions(reference, hypothesis):
    row = [(length, 0) for length in range(len(hypothesis) + 1)]
    for said in reference:
        above, row = row, [(row[0][0] + 1, 0)]
        for column, heard in enumerate(hypothesis):
            paired = tuple(part + (said != heard) for part in above[column])
            errors, substitutions = min(above[column + 1], row[-1])
            row.append(min(paired, (errors + 1, substitutions)))
    return row[-1]


@pytest.mark.parametrize(("rows", "length"), [(2000, 12), (12, 1500)])
def test_totals_equal_jiwer(rows, length):
    pairs = random_pairs(rows, WORDS, length)
    expected = [
        (len(reference.split()), jiwer_errors(reference, hypothesis)) for reference, hypothesis in pairs
    ]
    assert [(words, sum(errors)) for words, *errors in count_all(pairs)] == expected


def test_ties_go_to_the_fewest_substitutions():
    pairs = random_pairs(1000, WORDS, 10)
    expected = [fewest_errors_then_substitutions(*map(str.split, pair)) for pair in pairs]
    assert [(sum(counts[1:]), counts[1]) for counts in count_all(pairs)] == expected


@pytest.mark.parametrize("length", [499, 500, 501, 502])
def test_a_text_of_nothing_but_substitutions_at_the_change_of_method(length):
    assert count("a " * length, "b " * length) == (length, length, 0, 0)


@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
def test_a_row_gets_the_same_counts_in_any_batch(alignment):
    large_vocabulary = [f"w{number}" for number in range(400)]
    pairs = [
        *random_pairs(60, WORDS, 12, optional=0.1, alternation=0.1),
        *random_pairs(6, WORDS, 1200),
        *random_pairs(6, large_vocabulary, 1200),
    ]
    random.Random(0).shuffle(pairs)
    alone = [count(*pair, markup=True, alignment=alignment) for pair in pairs]
    assert count_all(pairs, markup=True, alignment=alignment) == alone


def test_threads_and_pickling_change_nothing():
    pairs = make_pairs(random_pairs(3000, [*WORDS, "l'eau", "21", "euh"], 12, optional=0.1), markup=True)
    score = pickle.loads(pickle.dumps(partial(count_errors, settings=make_settings(normalize="fr"))))
    batches = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
    assert pa.concat_tables(map_in_threads(score, batches)) == score(pairs)


def test_the_french_sample_gets_its_authors_counts(real_data):
    with (real_data / "garnerin2019/Dev-prediction_all-info.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    counts = count_all([(row["trans"], row["hyp"]) for row in rows])
    assert [sum(errors) for _, *errors in counts] == [int(row["mistakes"]) for row in rows]
    assert (len(rows), sum(words for words, *_ in counts)) == (6837, 29419 + 83713)


def test_librispeech_gets_its_published_totals(real_data):
    references, hypotheses = (
        dict(
            line.partition("\t")[::2] for line in (real_data / "librispeech" / name).read_text().splitlines()
        )
        for name in ("ref/test-other.tsv", "hyp/test-other.b1.rnnt_baseline.tsv")
    )
    counts = count_all([(text, hypotheses[key]) for key, text in references.items()])
    assert (sum(row[0] for row in counts), sum(sum(row[1:]) for row in counts)) == (52343, 5029)


@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
def test_empty_and_unscored_rows(alignment):
    pairs = [("a b", ""), (None, None), ("", "x y"), ("", ""), (" \t", None)]
    expected = [(2, 0, 2, 0), (None,) * 4, (0, 0, 0, 2), (0, 0, 0, 0), (0, 0, 0, 0)]
    assert count_all(pairs, alignment=alignment) == expected
    assert count_all([("", "")], alignment=alignment) == [(0, 0, 0, 0)]
    assert count_all([], alignment=alignment) == []


@pytest.mark.parametrize("text_type", [pa.string(), pa.large_string(), pa.string_view()])
def test_any_layout_of_arrow_text_gives_the_same_table(text_type):
    plain = make_pairs(random_pairs(20, WORDS, 5))
    schema = pa.schema(
        {
            field.name: text_type if field.name in ("reference", "hypothesis") else field.type
            for field in plain.schema
        }
    )
    chunked = pa.concat_tables([plain[:3].cast(schema), plain.cast(schema)[3:]])
    assert count_errors(chunked, make_settings()) == count_errors(plain, make_settings())


def test_more_distinct_words_than_there_are_characters():
    rows = sys.maxunicode // 400 + 1
    texts = [" ".join(map(str, range(row * 400, row * 400 + 400))) for row in range(rows)]
    assert set(count_all([(text, "x " + text.partition(" ")[2]) for text in texts])) == {(400, 1, 0, 0)}


def test_character_error_rate_ignores_spaces():
    assert rate("今天 天气很好。", "今天天汽 很好", unit="character", normalize="basic") == (1, 6)
    assert rate("le chat", "lechats", unit="character") == (1, 6)
    assert rate("{ ab / cd } (ef) g", "cd h", markup=True, unit="character") == (1, 3)


@pytest.mark.parametrize(
    ("length", "settings", "limit"),
    [(500_001, {}, "500,000"), (100_001, {"alignment": "sclite"}, "100,000")],
)
def test_a_text_past_the_limit_is_refused_with_its_segment(length, settings, limit):
    with pytest.raises(SegmentError, match=f"is {limit}") as caught:
        count_all([("a", "a"), ("a " * length, "b")], **settings)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.segment, str(copy)) == (101, str(caught.value))


def test_words_with_nothing_to_align_against_have_no_limit():
    assert count("", "a " * 100_001, alignment="sclite") == (0, 0, 0, 100_001)


@pytest.mark.parametrize("settings", [{}, {"normalize": "fr"}, {"unit": "character"}])
def test_the_jiwer_recount_agrees_with_and_without_markup(settings):
    texts = random_pairs(300, [*WORDS, "L'eau", "21", "euh"], 8, optional=0.1, alternation=0.1)
    pairs, settings = make_pairs(texts, markup=True), make_settings(**settings)
    assert recount_with_jiwer(pairs, settings) == count_errors(pairs, settings)["errors"].to_pylist()


def test_the_jiwer_recount_is_a_count_of_its_own():
    pairs = make_pairs([("a b c d e", "x y z a b")])
    assert recount_with_jiwer(pairs, make_settings(alignment="sclite")) == [5]

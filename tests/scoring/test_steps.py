"""Alignments word by word."""

from collections import Counter

import pytest

from tests.scoring.builders import count_all, make_pairs, make_settings, random_pairs
from voxparity.scoring import Step, align


def test_steps_show_the_normalised_words_in_order():
    pairs = make_pairs([("Le chat, euh, dort ici", "chat dors ici bas"), (None, None), ("", "oui")])
    assert align(pairs, make_settings(normalize="fr")) == [
        [
            Step("deletion", "le", None),
            Step("match", "chat", "chat"),
            Step("substitution", "dort", "dors"),
            Step("match", "ici", "ici"),
            Step("insertion", None, "bas"),
        ],
        [],
        [Step("insertion", None, "oui")],
    ]
    assert align(pairs[:0], make_settings()) == []


@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
def test_steps_agree_with_the_counts(alignment):
    words = ["a", "b", "c", "ab", "a-"]
    texts = [*random_pairs(500, words, 10, optional=0.1, alternation=0.1), *random_pairs(6, words, 900)]
    tallies = (
        Counter(step.operation for step in steps)
        for steps in align(make_pairs(texts, markup=True), make_settings(alignment=alignment))
    )
    assert count_all(texts, markup=True, alignment=alignment) == [
        (tally.total() - tally["insertion"], tally["substitution"], tally["deletion"], tally["insertion"])
        for tally in tallies
    ]


@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
def test_steps_spell_out_both_texts(alignment):
    texts = [*random_pairs(300, list("abcd"), 10), *random_pairs(4, list("abcd"), 900)]
    for pair, steps in zip(texts, align(make_pairs(texts), make_settings(alignment=alignment)), strict=True):
        assert tuple(" ".join(step[side] for step in steps if step[side]) for side in (1, 2)) == pair
        assert all((step.operation == "match") == (step.reference == step.hypothesis) for step in steps)

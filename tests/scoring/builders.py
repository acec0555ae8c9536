"""Small batches of pairs, and their counts."""

import random

import pyarrow as pa

from voxparity.scoring import align, count_errors
from voxparity.study.scoring import ScoringSettings

COUNTS = ("words", "substitutions", "deletions", "insertions")


def make_pairs(texts, markup=False, passages=None):
    rows = len(texts)
    return pa.table(
        {
            "segment": pa.array(range(100, 100 + rows), pa.int64()),
            "outcome": pa.array(["scored"] * rows, pa.string()),
            "reference": pa.array([reference for reference, _ in texts], pa.string()),
            "hypothesis": pa.array([hypothesis for _, hypothesis in texts], pa.string()),
            "has_markup": pa.array([markup] * rows, pa.bool_()),
            "hypothesis_has_markup": pa.array([markup] * rows, pa.bool_()),
            "passage": pa.array(passages or [None] * rows, pa.int64()),
        }
    )


def make_settings(**settings):
    return ScoringSettings(**{"normalize": "none"} | settings)


def count_all(texts, markup=False, passages=None, **settings):
    """Words, substitutions, deletions and insertions of each pair."""
    table = count_errors(make_pairs(texts, markup, passages), make_settings(**settings))
    return list(zip(*(table[name].to_pylist() for name in COUNTS), strict=True))


def count(reference, hypothesis, markup=False, **settings):
    return count_all([(reference, hypothesis)], markup, **settings)[0]


def rate(reference, hypothesis, markup=False, **settings):
    """Errors and words."""
    words, *errors = count(reference, hypothesis, markup, **settings)
    return sum(errors), words


def scored_text(text, markup=False, **settings):
    """The words of a reference, as they are scored."""
    steps = align(make_pairs([(text, "")], markup), make_settings(**settings))[0]
    return " ".join(step.reference for step in steps)


def random_text(generator, vocabulary, length, optional=0.0, alternation=0.0, depth=0):
    tokens = []
    for _ in range(generator.randint(1 if depth else 0, length)):
        if depth < 2 and generator.random() < alternation:
            branches = [
                "@"
                if generator.random() < 0.25
                else random_text(generator, vocabulary, 3, optional, alternation / 2, depth + 1)
                for _ in range(generator.randint(1, 3))
            ]
            tokens.append(f"{{ {' / '.join(branches)} }}")
        else:
            word = generator.choice(vocabulary)
            tokens.append(f"({word})" if generator.random() < optional and word != "@" else word)
    return " ".join(tokens)


def random_pairs(rows, vocabulary, length, seed=0, **markup):
    generator = random.Random(seed)
    pairs = []
    for _ in range(rows):
        words = generator.sample(vocabulary, generator.randint(2, len(vocabulary)))
        pairs.append(tuple(random_text(generator, words, length, **markup) for _ in range(2)))
    return pairs

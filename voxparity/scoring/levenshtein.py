"""Levenshtein alignment of plain word sequences, by RapidFuzz."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from voxparity.scoring.batch import Spans
from voxparity.scoring.operations import MATCHED, SUBSTITUTED, UNPAIRED
from voxparity.text.words import Integers, Words

# Weights cost quadratic time, so longer texts take the unweighted, bit-parallel alignment.
MAX_WEIGHTED_WORDS = 500
# A substitution costs a little more: a total is then ERROR_COST * errors + substitutions.
ERROR_COST = MAX_WEIGHTED_WORDS + 1
WEIGHTS = (ERROR_COST, ERROR_COST, ERROR_COST + 1)
# The width of the first band that is tried around the diagonal of a long text.
EXPECTED_ERRORS = 256


def count_short(words: Words, spans: Spans) -> tuple[Integers, Integers]:
    """Errors and substitutions of texts within MAX_WEIGHTED_WORDS, without building their alignments."""
    references, hypotheses = _sequences(words, spans)
    totals = cpdist(
        references,
        hypotheses,
        scorer=Levenshtein.distance,
        scorer_kwargs={"weights": WEIGHTS},
        dtype=np.int32,
    )
    return np.divmod(totals.reshape(-1), ERROR_COST)


def align_plain(words: Words, spans: Spans, operations: NDArray[np.int8]) -> None:
    """Write the operation of every word in the spans."""
    substituted: list[int] = []
    unpaired: list[int] = []
    for reference, hypothesis, bounds in zip(*_sequences(words, spans), spans.bounds.tolist(), strict=True):
        start, end, heard_start, heard_end = bounds
        operations[start:end] = operations[heard_start:heard_end] = MATCHED
        if max(len(reference), len(hypothesis)) <= MAX_WEIGHTED_WORDS:
            edits = Levenshtein.editops(reference, hypothesis, weights=WEIGHTS)
        else:
            edits = Levenshtein.editops(reference, hypothesis, score_hint=EXPECTED_ERRORS)
        for tag, position, heard_position in edits.as_list():  # type: ignore[misc]  # The stub is wrong.
            if tag == "replace":
                substituted += start + position, heard_start + heard_position
            else:
                unpaired.append(start + position if tag == "delete" else heard_start + heard_position)
    operations[substituted] = SUBSTITUTED
    operations[unpaired] = UNPAIRED


def _sequences(words: Words, spans: Spans) -> tuple[list[Sequence[Any]], list[Sequence[Any]]]:
    """Each text as a string with one character a word, which RapidFuzz reads without converting."""
    everything: Sequence[Any]
    if len(words.codes) and len(words.vocabulary) <= sys.maxunicode:
        everything = words.codes.view(f"U{len(words.codes)}").item()
    else:
        everything = words.codes.tolist()
    starts, ends, heard_starts, heard_ends = spans.bounds.T.tolist()
    return (
        [everything[start:end] for start, end in zip(starts, ends, strict=True)],
        [everything[start:end] for start, end in zip(heard_starts, heard_ends, strict=True)],
    )

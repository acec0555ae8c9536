"""Chooses the aligner for each text, within the limits on length."""

import numpy as np
from numpy.typing import NDArray

from voxparity.scoring.batch import Batch, Spans
from voxparity.scoring.lattice import align_lattices
from voxparity.scoring.levenshtein import align_plain
from voxparity.scoring.operations import UNUSED
from voxparity.text.marks import FIRST_WORD_CODE
from voxparity.text.words import Mask

MAX_PLAIN_WORDS = 500_000
MAX_LATTICE_WORDS = 100_000


def needs_lattice(batch: Batch, spans: Spans) -> Mask:
    if batch.as_sclite:
        return np.ones(len(spans), np.bool_)
    marked = np.flatnonzero(batch.is_optional | (batch.words.codes < FIRST_WORD_CODE))
    marks_before = np.searchsorted(marked, spans.bounds)
    has_marks: Mask = (marks_before[:, 1] > marks_before[:, 0]) | (marks_before[:, 3] > marks_before[:, 2])
    return has_marks


def align_spans(batch: Batch, spans: Spans) -> NDArray[np.int8]:
    """The operation of each of the batch's words. Those outside the spans are unused."""
    is_lattice = needs_lattice(batch, spans)
    _check_lengths(batch, spans[is_lattice], MAX_LATTICE_WORDS, " with markup or sclite alignment")
    _check_lengths(batch, spans, MAX_PLAIN_WORDS, "")
    operations = np.full(len(batch.words.codes), UNUSED, np.int8)
    if is_lattice.any():
        align_lattices(batch, spans[is_lattice], operations)
    if not is_lattice.all():
        align_plain(batch.words, spans[~is_lattice], operations)
    return operations


def _check_lengths(batch: Batch, spans: Spans, limit: int, condition: str) -> None:
    too_long = spans[(spans.longer_side() > limit) & (np.minimum(*spans.lengths()) > 0)]
    if len(too_long):
        raise batch.refuse(
            int(too_long.rows[0]),
            f"One text has {too_long.longer_side()[0]:,} words or characters to align, "
            f"and the limit{condition} is {limit:,}",
            "Split the recording into shorter episodes, or give hypotheses with times or utterance ids",
        )

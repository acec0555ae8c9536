"""Alignments word by word, for people to read."""

from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa

from voxparity.scoring.alignment import align_spans
from voxparity.scoring.batch import Batch
from voxparity.scoring.operations import SKIPPED, SUBSTITUTED, UNPAIRED
from voxparity.scoring.passages import cut_passages
from voxparity.study.scoring import ScoringSettings
from voxparity.text.words import offsets_of


class Step(NamedTuple):
    operation: Literal["match", "substitution", "deletion", "insertion"]
    reference: str | None
    hypothesis: str | None


# By operation, for a step that starts from a reference word, then from a hypothesis word.
NAMES = np.array([["match", "substitution", "deletion", "match"], [None, None, "insertion", "match"]], object)


def align(pairs: pa.Table, settings: ScoringSettings) -> list[list[Step]]:
    """Each row's steps. In sclite mode a skipped optional word is a match that lacks one side."""
    batch, _ = cut_passages(Batch.from_pairs(pairs, settings), pairs)
    operations = align_spans(batch, batch.spans())
    sides, rows = np.divmod(batch.words.text_numbers(), max(len(batch), 1))
    is_paired = operations <= SUBSTITUTED
    is_shown = operations <= (SKIPPED if batch.as_sclite else UNPAIRED)

    # A pair is one step, which its reference word stands for. Other words go after the pair before them.
    pairs_so_far = np.cumsum(is_paired) - sides * (is_paired.sum() // 2)
    tokens = np.flatnonzero(is_shown & ~(is_paired & (sides == 1)))
    tokens = tokens[np.lexsort((pairs_so_far[tokens], rows[tokens]))]

    spellings = batch.words.vocabulary.to_numpy(zero_copy_only=False)[batch.words.codes]
    said, heard = (np.where(sides == side, spellings, np.array(None)) for side in (0, 1))
    heard[is_paired & (sides == 0)] = spellings[is_paired & (sides == 1)]
    fields = zip(NAMES[sides[tokens], operations[tokens]], said[tokens], heard[tokens], strict=True)
    steps = list(map(partial(tuple.__new__, Step), fields))  # Twice as fast as calling Step.
    offsets = offsets_of(np.bincount(rows[tokens], minlength=len(batch))).tolist()
    return [steps[start:end] for start, end in pairwise(offsets)]

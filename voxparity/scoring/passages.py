"""Shares one untimed hypothesis among the rows of its passage."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.scoring.alignment import align_spans
from voxparity.scoring.batch import Batch
from voxparity.scoring.deletions import gather_deletions
from voxparity.scoring.operations import SUBSTITUTED, UNPAIRED
from voxparity.text.words import Integers, Mask, offsets_of


def cut_passages(batch: Batch, pairs: pa.Table) -> tuple[Batch, Mask]:
    """Align each passage whole, and give each of its rows the words that were heard in it.

    The pieces of a best alignment are best alignments, so the rows' errors add up to the passage's.
    Also returns which rows are in a passage.
    """
    if "passage" not in pairs.column_names or pairs["passage"].null_count == len(pairs):
        return batch, np.zeros(len(batch), np.bool_)
    is_cut: Mask = pairs["passage"].is_valid().to_numpy()
    first_rows, end_rows = _runs(pairs["passage"].fill_null(0).to_numpy(), is_cut)
    spans = batch.spans(first_rows, end_rows)
    operations = align_spans(batch, spans)

    left_out = _left_out_rows(pairs)
    texts = batch.words.text_numbers()
    is_kept = np.ones(len(texts), np.bool_)
    for row, (start, end, heard_start, heard_end) in zip(first_rows, spans.bounds, strict=True):
        said, heard = start + np.flatnonzero(operations[start:end] <= UNPAIRED), slice(heard_start, heard_end)
        if not batch.as_sclite:
            operations[said] = gather_deletions(batch.words.codes[said], texts[said], operations[said])
        rows = _speaking_rows(texts[said], operations[said], operations[heard], row, left_out)
        texts[heard] = rows + len(batch)
        is_kept[heard] = operations[heard] <= UNPAIRED
    offsets = offsets_of(np.bincount(texts, minlength=2 * len(batch)))
    return replace(batch, words=replace(batch.words, offsets=offsets)).keep(is_kept), is_cut


def _runs(passages: Integers, is_cut: Mask) -> tuple[Integers, Integers]:
    continues = is_cut[1:] & is_cut[:-1] & (passages[1:] == passages[:-1])
    starts, ends = is_cut & ~np.append(False, continues), is_cut & ~np.append(continues, False)
    return np.flatnonzero(starts), np.flatnonzero(ends) + 1


def _left_out_rows(pairs: pa.Table) -> Integers:
    """The rows that are aligned only to absorb their own words, and then one that lies beyond every row."""
    is_scored = pc.match_substring_regex(pairs["outcome"], "^(scored|missing)$").to_numpy()
    return np.append(np.flatnonzero(~is_scored), len(pairs))


def _speaking_rows(
    rows: Integers, said: Integers, heard: Integers, first_row: int, left_out: Integers
) -> Integers:
    """The row for each hypothesis word: its reference word's, or for an insertion the previous pair's.

    An insertion that borders a row which is left out goes to that row, whose speech it probably is.
    """
    paired_rows = rows[said <= SUBSTITUTED]
    opening_row = paired_rows[0] if len(paired_rows) else first_row
    pairs_so_far = np.cumsum(heard <= SUBSTITUTED)
    next_left_out = left_out[np.searchsorted(left_out, np.append(first_row, paired_rows))][pairs_so_far]
    next_paired = np.append(paired_rows, rows.max(initial=first_row))[pairs_so_far]
    is_absorbed = (heard > SUBSTITUTED) & (next_left_out <= next_paired)
    return np.where(is_absorbed, next_left_out, np.append(opening_row, paired_rows)[pairs_so_far])

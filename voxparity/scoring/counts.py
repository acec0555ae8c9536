"""Counts each row's reference words and errors."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.scoring.alignment import align_spans, needs_lattice
from voxparity.scoring.batch import Batch, Spans
from voxparity.scoring.levenshtein import MAX_WEIGHTED_WORDS, count_short
from voxparity.scoring.operations import UNUSED
from voxparity.scoring.passages import cut_passages
from voxparity.study.scoring import ScoringSettings
from voxparity.text.words import Integers, Mask

COUNTS = ("words", "substitutions", "deletions", "insertions")


def count_errors(pairs: pa.Table, settings: ScoringSettings) -> pa.Table:
    """One row of counts for each pair, null where there is no reference, with the hypothesis it was given."""
    batch, is_cut = cut_passages(Batch.from_pairs(pairs, settings), pairs)
    spans = batch.spans()
    is_short = (spans.longer_side() <= MAX_WEIGHTED_WORDS) & ~needs_lattice(batch, spans)
    counts = np.zeros((len(COUNTS), len(batch)), np.int32)
    if not is_short.all():
        counts[:] = _count_aligned(batch, spans[~is_short])
    if is_short.any():
        counts[:, is_short] = _count_short(batch, spans[is_short])
    columns = dict(zip(COUNTS, counts, strict=True)) | {"errors": counts[1:].sum(axis=0, dtype=np.int32)}
    is_unscored = pairs["reference"].is_null().to_numpy()
    return pa.table(
        {name: pairs[name] for name in ("segment", "outcome")}
        | {name: pa.array(values, mask=is_unscored) for name, values in columns.items()}
        | _hypotheses(batch, pairs, is_cut & ~is_unscored)
    )


def _count_short(batch: Batch, spans: Spans) -> tuple[Integers, ...]:
    errors, substitutions = count_short(batch.words, spans)
    said, heard = spans.lengths()
    deletions = (errors - substitutions + said - heard) // 2
    return said, substitutions, deletions, errors - substitutions - deletions


def _count_aligned(batch: Batch, spans: Spans) -> tuple[Integers, ...]:
    kinds = UNUSED + 1
    cells = batch.words.text_numbers() * kinds + align_spans(batch, spans)
    said, heard = (
        np.bincount(cells, minlength=2 * len(batch) * kinds).reshape(2, -1, kinds).transpose(0, 2, 1)
    )
    matched, substituted, deleted, skipped, _ = said
    _, _, inserted, heard_skipped, _ = heard
    # sclite counts a skipped optional word, of either side, as a correct reference word.
    correct = matched + skipped + heard_skipped if batch.as_sclite else matched
    return correct + substituted + deleted, substituted, deleted, inserted


def _hypotheses(batch: Batch, pairs: pa.Table, is_cut: Mask) -> dict[str, pa.Array]:
    """A cut can fall inside a token, such as `l'eau`, so the pieces of a passage are normalised text."""
    texts, has_markup = pairs["hypothesis"].cast(pa.string()), pairs["hypothesis_has_markup"]
    if is_cut.any():
        texts = pc.if_else(is_cut, batch.words.join()[len(batch) :].cast(pa.string()), texts)
        has_markup = pc.if_else(is_cut, False, has_markup)
    return {
        "hypothesis": texts,
        "hypothesis_has_markup": has_markup,
        "hypothesis_is_normalized": pa.array(is_cut),
    }

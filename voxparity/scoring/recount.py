"""A second opinion on the error totals."""

import numpy as np
import pyarrow as pa

from voxparity.scoring.alignment import align_spans, needs_lattice
from voxparity.scoring.batch import Batch
from voxparity.scoring.operations import UNPAIRED
from voxparity.scoring.passages import cut_passages
from voxparity.study.scoring import ScoringSettings


def recount_with_jiwer(pairs: pa.Table, settings: ScoringSettings) -> list[int]:
    """jiwer's Levenshtein total for each row's normalised words.

    jiwer knows no markup, so where a row has some, it gets the words of the chosen branches.
    """
    import jiwer

    batch, _ = cut_passages(Batch.from_pairs(pairs, settings), pairs)
    spans = batch.spans()
    is_lattice = needs_lattice(batch, spans)
    is_plain = np.tile(~is_lattice, 2)[batch.words.text_numbers()]
    chosen = batch.keep(is_plain | (align_spans(batch, spans[is_lattice]) <= UNPAIRED))
    texts = chosen.words.join().to_pylist()
    split = jiwer.ReduceToListOfListOfWords()
    outputs = (
        jiwer.process_words(reference, hypothesis, split, split)
        for reference, hypothesis in zip(texts[: len(batch)], texts[len(batch) :], strict=True)
    )
    return [output.substitutions + output.deletions + output.insertions for output in outputs]

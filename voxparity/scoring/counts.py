"""Counts errors."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from voxparity.study.scoring import ScoringSettings


class Step(NamedTuple):
    operation: str
    reference: str | None
    hypothesis: str | None


def _words(texts: pa.Array, settings: ScoringSettings) -> pa.Array:
    texts = texts.cast(pa.string()).fill_null("")
    if settings.normalize != "none":
        texts = pc.replace_substring_regex(pc.utf8_lower(texts), r"[^\pL\pN\pM']+", " ")
    return pc.utf8_split_whitespace(texts)


def _lists(texts: pa.Array, settings: ScoringSettings) -> list[list[str]]:
    return [[word for word in row if word] for row in _words(texts, settings).to_pylist()]


def count_errors(pairs: pa.Table, settings: ScoringSettings) -> pa.Table:
    left, right = _lists(pairs["reference"], settings), _lists(pairs["hypothesis"], settings)
    weights = {"weights": (10**6, 10**6, 10**6 + 1)}
    cost = cpdist(left, right, scorer=Levenshtein.distance, scorer_kwargs=weights, dtype=np.int64)
    errors, substitutions = np.divmod(cost.reshape(-1), 10**6)
    words, heard = (np.array([len(row) for row in side], np.int64) for side in (left, right))
    deletions = (errors - substitutions + words - heard) // 2
    mask = pairs["reference"].is_null().to_numpy()
    counts = {
        "words": words,
        "substitutions": substitutions,
        "deletions": deletions,
        "insertions": errors - substitutions - deletions,
        "errors": errors,
    }
    return pa.table(
        {name: pairs[name] for name in ("segment", "outcome")}
        | {name: pa.array(values, pa.int32(), mask=mask) for name, values in counts.items()}
        | {name: pairs[name] for name in ("hypothesis", "hypothesis_has_markup")}
    )


def align(pairs: pa.Table, settings: ScoringSettings) -> list[list[Step]]:
    names = {"equal": "match", "replace": "substitution", "delete": "deletion", "insert": "insertion"}
    return [
        [
            Step(names[tag], None if tag == "insert" else a[i + k], None if tag == "delete" else b[j + k])
            for tag, i, i_end, j, j_end in Levenshtein.opcodes(a, b)
            for k in range(max(i_end - i, j_end - j))
        ]
        for a, b in zip(
            _lists(pairs["reference"], settings), _lists(pairs["hypothesis"], settings), strict=True
        )
    ]


def recount_with_jiwer(pairs: pa.Table, settings: ScoringSettings) -> list[int]:
    import jiwer

    sides = zip(_lists(pairs["reference"], settings), _lists(pairs["hypothesis"], settings), strict=True)
    outputs = (jiwer.process_words(" ".join(a), " ".join(b)) for a, b in sides)
    return [output.substitutions + output.deletions + output.insertions for output in outputs]

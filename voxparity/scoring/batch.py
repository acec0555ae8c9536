"""A batch of pairs as the words that are aligned."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.scoring.errors import SegmentError
from voxparity.study.scoring import ScoringSettings
from voxparity.text.marks import FIRST_WORD_CODE, OPTIONAL_CLOSE_CODE, OPTIONAL_OPEN_CODE
from voxparity.text.normalizer import normalize
from voxparity.text.notation import NotationError
from voxparity.text.words import TEXT, Integers, Mask, Words


@dataclass(frozen=True)
class Batch:
    """`words` holds every row's reference, then every row's hypothesis."""

    words: Words
    is_optional: Mask
    segments: pa.ChunkedArray
    as_sclite: bool

    @classmethod
    def from_pairs(cls, pairs: pa.Table, settings: ScoringSettings) -> Self:
        texts = _stack(pairs, "reference", "hypothesis", pa.scalar("", TEXT))
        has_markup = _stack(pairs, "has_markup", "hypothesis_has_markup", pa.scalar(False))
        is_normalized = _stack(pairs, None, "hypothesis_is_normalized", pa.scalar(False))
        try:
            words = normalize(texts, has_markup, is_normalized, settings)
        except NotationError as error:
            position = pc.index(pc.and_(has_markup, pc.equal(texts, error.text)), True).as_py()
            side, row = divmod(position, len(pairs))
            raise SegmentError(
                f"The {'hypothesis' if side else 'reference'} has {error}",
                "Write alternations as { a / b }, or remove the brace",
                pairs["segment"][row].as_py(),
            ) from error
        return cls(*_separate_optional(words), pairs["segment"], settings.alignment == "sclite")

    def __len__(self) -> int:
        return len(self.segments)

    def spans(self, first_rows: Integers | None = None, end_rows: Integers | None = None) -> "Spans":
        """The words of each row, or of each run of rows."""
        first = np.arange(len(self)) if first_rows is None else first_rows
        end = first + 1 if end_rows is None else end_rows
        bounds = [self.words.offsets[text] for text in (first, end, first + len(self), end + len(self))]
        return Spans(first, np.column_stack(bounds))

    def keep(self, is_kept: Mask) -> Self:
        return replace(self, words=self.words.keep(is_kept), is_optional=self.is_optional[is_kept])

    def refuse(self, row: int, cause: str, remedy: str) -> SegmentError:
        return SegmentError(cause, remedy, self.segments[row].as_py())


@dataclass(frozen=True)
class Spans:
    """Texts to align: each one's first row, and where its reference and its hypothesis start and end."""

    rows: Integers
    bounds: Integers

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, is_selected: Mask) -> "Spans":
        return Spans(self.rows[is_selected], self.bounds[is_selected])

    def lengths(self) -> tuple[Integers, Integers]:
        return self.bounds[:, 1] - self.bounds[:, 0], self.bounds[:, 3] - self.bounds[:, 2]

    def longer_side(self) -> Integers:
        return np.maximum(*self.lengths())


def _stack(pairs: pa.Table, first: str | None, second: str, default: pa.Scalar) -> pa.Array:
    """One column above another. A column that is absent or null has the default."""
    chunks = [
        chunk.cast(default.type)
        for name in (first, second)
        for chunk in (pairs[name].chunks if name in pairs.column_names else [pa.nulls(len(pairs))])
    ]
    stacked = pa.chunked_array(chunks, default.type).combine_chunks()
    return stacked.fill_null(default) if stacked.null_count else stacked


def _separate_optional(words: Words) -> tuple[Words, Mask]:
    """Turn the marks around optional words into a flag on each word."""
    if words.codes.min(initial=FIRST_WORD_CODE) >= FIRST_WORD_CODE:
        return words, np.zeros(len(words.codes), np.bool_)
    opens, closes = words.codes == OPTIONAL_OPEN_CODE, words.codes == OPTIONAL_CLOSE_CODE
    is_optional = np.cumsum(opens.view(np.int8) - closes.view(np.int8), dtype=np.int32) > 0
    is_kept = ~(opens | closes)
    return words.keep(is_kept), is_optional[is_kept]

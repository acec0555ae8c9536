"""Splits delimited text into cells, a block at a time.

Arrow's CSV reader gives no line numbers and accepts a stray quote by merging rows or dropping characters.
Finding the separators with NumPy is as fast, and shows where every quote opens and closes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.readers.arrays import Indices, Mask, cut, is_filled
from voxparity.readers.limits import MAX_LINE_BYTES

_QUOTE, _LINE_FEED, _SPACE = b'"\n '
_MAX_PADDING = 200


class QuoteError(Exception):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line


@dataclass(frozen=True)
class Quotes:
    """The runs of adjacent quotes in a block."""

    starts: Indices
    lengths: Indices
    marks_before: Indices  # How many delimiters and line feeds come before each run.
    is_opening: Mask
    is_closing: Mask
    is_inside_after: Mask

    @property
    def is_stray(self) -> Mask:
        """In the middle of an unquoted cell."""
        return ~(self.is_opening | self.is_closing | self.is_inside_after)

    def enclosed_marks(self, count: int) -> Mask:
        return np.repeat(
            np.append(False, self.is_inside_after), np.diff(self.marks_before, prepend=0, append=count)
        )


class Block:
    """The whole rows at the start of some text; `size` is how many bytes they take."""

    def __init__(self, data: bytes, first_line: int, delimiter: str, is_quoting: bool) -> None:
        self.data = data
        self._first_line = first_line
        self._delimiter = ord(delimiter)
        self._bytes = np.frombuffer(data, np.uint8)
        self.marks, self.quotes = self._find_marks(is_quoting and b'"' in data)
        self.line_ends = np.flatnonzero(self._bytes[self.marks] == _LINE_FEED)
        count = len(self.marks)
        self.is_enclosed = self.quotes.enclosed_marks(count) if self.quotes else np.zeros(count, bool)
        self._ends = self.marks[~self.is_enclosed] if self.quotes else self.marks
        last_cells = np.flatnonzero(self._bytes[self._ends] == _LINE_FEED) if self.quotes else self.line_ends
        self.widths = np.diff(last_cells, prepend=-1)
        self._first_cells = last_cells - self.widths + 1
        self.size = int(self._ends[last_cells[-1]]) + 1 if len(last_cells) else 0
        ends_row = np.flatnonzero(~self.is_enclosed[self.line_ends])
        self.lines: Indices = first_line + np.append(0, ends_row + 1)[:-1]

    def line_at(self, position: int) -> int:
        return self._first_line + self.data.count(b"\n", 0, position)

    def column(self, position: int) -> pa.Array:
        """One cell of each row, null where the row is too short."""
        places, is_absent = self._first_cells + position, self.widths <= position
        cells = self._pieces.take(pa.array(2 * places, mask=is_absent if is_absent.any() else None))
        if self.quotes and (is_escaped := self._is_escaped[np.where(is_absent, -1, places)]).any():
            return pc.if_else(is_escaped, pc.replace_substring(cells, '""', '"'), cells)
        return cells

    def rows_filled_beyond(self, width: int) -> Indices:
        rows = np.repeat(np.arange(len(self.widths)), self.widths)
        places = np.flatnonzero(np.arange(len(rows)) - self._first_cells[rows] >= width)
        return rows[places[is_filled(self._pieces.take(2 * places))]]

    @cached_property
    def _pieces(self) -> pa.Array:
        """Cells at even places, and what separates them at odd ones."""
        ends = self._ends[: int(self.widths.sum())]
        offsets = np.empty(2 * len(ends), np.int64)
        offsets[0], offsets[2::2], offsets[1::2] = 0, ends[:-1] + 1, ends
        if quotes := self.quotes:
            is_whole = quotes.starts < self.size
            opening, closing = quotes.is_opening & is_whole, quotes.is_closing & is_whole
            offsets[2 * self._quoted_cells[opening]] = quotes.starts[opening] + 1
            offsets[2 * self._quoted_cells[closing] + 1] = (quotes.starts + quotes.lengths - 1)[closing]
        return cut(self.data, offsets)

    @cached_property
    def _is_escaped(self) -> Mask:
        """For each cell, whether it is quoted and holds doubled quotes."""
        is_escaped = np.zeros(len(self._ends) + 1, bool)
        if quotes := self.quotes:
            is_escaped[self._quoted_cells[has_doubled_quote(quotes)]] = True
        return is_escaped

    @cached_property
    def _quoted_cells(self) -> Indices:
        """The cell that each run of quotes is in."""
        marks_before = self.quotes.marks_before if self.quotes else self.marks[:0]
        return np.append(0, np.cumsum(~self.is_enclosed))[marks_before]

    def _find_marks(self, has_quotes: bool) -> tuple[Indices, Quotes | None]:
        is_mark = (self._bytes == self._delimiter) | (self._bytes == _LINE_FEED)
        if not has_quotes:
            return np.flatnonzero(is_mark), None
        positions = np.flatnonzero(is_mark | (self._bytes == _QUOTE))
        is_quote = self._bytes[positions] == _QUOTE
        places = np.flatnonzero(is_quote)
        return positions[~is_quote], self._pair_quotes(positions[places], places - np.arange(len(places)))

    def _pair_quotes(self, positions: Indices, marks_before: Indices) -> Quotes:
        firsts = np.flatnonzero(np.diff(positions, prepend=-2) > 1)
        starts, lengths = positions[firsts], np.diff(firsts, append=len(positions))
        starts_cell = self._borders_cell(starts - 1, -1)
        # An odd run toggles quoting at the start of a cell and ends it anywhere else; an even run changes nothing.
        is_odd = (lengths & 1).astype(bool)
        toggles = np.cumsum(is_odd & starts_cell)
        toggles_since_end: Indices = toggles - np.maximum.accumulate(toggles * (is_odd & ~starts_cell))
        is_inside_after = (toggles_since_end & 1).astype(bool)
        is_inside_before = np.append(False, is_inside_after[:-1])
        is_opening = starts_cell & ~is_inside_before
        is_closing = (is_opening | is_inside_before) & ~is_inside_after
        is_early = is_closing & ~self._borders_cell(starts + lengths, 1)
        if is_early.any():
            opening = np.flatnonzero(is_opening[: is_early.argmax() + 1])[-1]
            cause = "A cell starts with a double quote but does not end with one"
            raise QuoteError(cause, self.line_at(starts[opening]))
        return Quotes(starts, lengths, marks_before[firsts], is_opening, is_closing, is_inside_after)

    def _borders_cell(self, positions: Indices, step: int) -> Mask:
        """Whether only spaces lie between each position and a separator. Position -1 is the last line feed."""
        padded = np.flatnonzero(self._bytes[positions] == _SPACE)
        for _ in range(_MAX_PADDING):
            if not len(padded):
                break
            positions[padded] += step
            padded = padded[self._bytes[positions[padded]] == _SPACE]
        neighbours = self._bytes[positions]
        borders: Mask = (neighbours == self._delimiter) | (neighbours == _LINE_FEED)
        return borders


def has_doubled_quote(quotes: Quotes) -> Mask:
    return (quotes.lengths - quotes.is_opening - quotes.is_closing > 0) & ~quotes.is_stray


def split_blocks(texts: Iterable[tuple[int, bytes]], delimiter: str, is_quoting: bool) -> Iterator[Block]:
    """A quoted cell that runs past the end of one block is carried into the next."""
    rest, rest_line = b"", 0
    for line, text in texts:
        block = Block(rest + text, rest_line if rest else line, delimiter, is_quoting)
        rest = block.data[block.size :]
        rest_line = block.line_at(block.size) if rest else 0
        if block.size:
            yield block
        if len(rest) > MAX_LINE_BYTES:
            break
    if rest:
        raise QuoteError("A double quote opens a cell and is never closed", rest_line)

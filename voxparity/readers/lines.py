"""Lines of fields separated by white space, as in NIST's and Kaldi's formats."""

import re
from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa

from voxparity.readers.ahead import one_ahead
from voxparity.readers.arrays import Indices, Mask, cut
from voxparity.readers.decoding import read_blocks
from voxparity.readers.inputs import InputFile

NUMBER = r"[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d+)?"

_LINE_FEED, _SPACE = b"\n "
_SNIFFED_LINES = 20


class Lines:
    """A block's lines, less blank ones and comments."""

    def __init__(self, file: InputFile, first_line: int, data: bytes, comment: bytes) -> None:
        self.file = file
        self.data = data
        text = np.frombuffer(data, np.uint8)
        blanks = np.flatnonzero(text <= _SPACE)
        before = np.concatenate(([-1], blanks[:-1]))
        ends_field = blanks - before > 1
        self._starts, self._ends = before[ends_field] + 1, blanks[ends_field]
        totals = np.cumsum(ends_field)[text[blanks] == _LINE_FEED]
        widths = totals - np.concatenate(([0], totals[:-1]))
        kept = np.flatnonzero(widths)
        if comment and comment in data:
            starts = self._starts[totals[kept] - widths[kept]]
            marks = [
                text[np.minimum(starts + place, len(text) - 1)] == byte for place, byte in enumerate(comment)
            ]
            kept = kept[~np.logical_and.reduce(marks)]
        self.numbers: Indices = first_line + kept
        self.widths: Indices = widths[kept]
        self._firsts = totals[kept] - self.widths

    def __len__(self) -> int:
        return len(self.numbers)

    def keep(self, chosen: Mask) -> None:
        self.numbers, self.widths, self._firsts = (
            self.numbers[chosen],
            self.widths[chosen],
            self._firsts[chosen],
        )

    def field(self, position: int | Indices) -> pa.Array:
        """One field of each line, or "" where the line is too short."""
        return self._between(position, np.minimum(position, self.widths - 1))

    def rest(self, position: int | Indices) -> pa.Array:
        """Each line from one field on."""
        return self._between(position, self.widths - 1)

    def require(self, is_valid: Mask, cause: str, remedy: str) -> None:
        if not is_valid.all():
            raise self.file.error(cause, remedy, self.numbers[is_valid.argmin()])

    def _between(self, first: int | Indices, last: Indices) -> pa.Array:
        offsets = np.zeros(2 * len(self) + 1, np.int64)
        ends = self._ends[self._firsts + last]
        offsets[1::2] = np.where(first <= last, self._starts[self._firsts + np.minimum(first, last)], ends)
        offsets[2::2] = ends
        return cut(self.data, offsets).take(np.arange(1, len(offsets), 2))


def read_lines(file: InputFile, comment: bytes = b";;") -> Iterator[Lines]:
    return one_ahead(Lines(file, line, block, comment) for line, block in read_blocks(file))


def first_lines(head: str) -> list[str]:
    """The lines by which a format is recognised."""
    lines = (line.strip() for line in head.split("\n"))
    return [line for line in lines if line and not line.startswith(";;")][:_SNIFFED_LINES]


def starts_like(pattern: str) -> Callable[[InputFile, str], bool]:
    """A recogniser for files whose first lines all match."""

    def recognises(_: InputFile, head: str) -> bool:
        lines = first_lines(head)
        return bool(lines) and all(re.match(pattern, line) for line in lines)

    return recognises

"""Of the equally good alignments of a passage, prefers one that deletes whole turns.

When a recogniser skips a turn, the last words of the speaker before can as cheaply be paired with the same
words in the skipped turn, which would charge that speaker with deletions. So each run of deletions slides as
far as it can at no cost, joins the runs that it meets, and settles where its ends are the ends of turns.
"""

import numpy as np

from voxparity.scoring.operations import SUBSTITUTED, UNPAIRED
from voxparity.text.words import Integers


def gather_deletions(codes: Integers, rows: Integers, operations: Integers) -> Integers:
    """New operations for reference words, each of which is matched, substituted or deleted."""
    run = _Run(codes.tolist(), bytearray(operations.astype(np.int8)))
    is_edge = np.r_[True, rows[1:] != rows[:-1], True].tolist()
    while run.find_next():
        size = 0
        while size != run.end - run.start:
            size = run.end - run.start
            while run.slide_back():
                pass
            earliest = run.start
            while run.slide_on():
                pass
        best = max(range(earliest, run.start + 1), key=lambda start: is_edge[start] + is_edge[start + size])
        while run.start > best:
            run.slide_back()
    return np.frombuffer(run.operations, np.int8)


class _Run:
    """The deleted words from `start` to `end`. It slides by handing a neighbour's pairing to its far end."""

    def __init__(self, codes: list[int], operations: bytearray) -> None:
        self.codes, self.operations = codes, operations
        self.start = self.end = 0

    def find_next(self) -> bool:
        self.start = self.end = self.operations.find(UNPAIRED, self.end)
        if self.start < 0:
            return False
        self._grow()
        return True

    def slide_back(self) -> bool:
        return self.start > 0 and self._slide(self.start - 1, self.end - 1, -1)

    def slide_on(self) -> bool:
        return self.end < len(self.codes) and self._slide(self.end, self.start, 1)

    def _slide(self, paired: int, deleted: int, step: int) -> bool:
        if self.operations[paired] != SUBSTITUTED and self.codes[paired] != self.codes[deleted]:
            return False
        self.operations[deleted], self.operations[paired] = self.operations[paired], UNPAIRED
        self.start, self.end = self.start + step, self.end + step
        self._grow()
        return True

    def _grow(self) -> None:
        while self.start > 0 and self.operations[self.start - 1] == UNPAIRED:
            self.start -= 1
        while self.end < len(self.codes) and self.operations[self.end] == UNPAIRED:
            self.end += 1

"""Stretches of time on many tracks at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Indices = NDArray[np.int64]
Seconds = NDArray[np.float64]

FOREVER = 1e12


def instants(track: Indices, seconds: Seconds) -> NDArray[np.complex128]:
    """NumPy orders complex numbers by real part first, so one search serves every track."""
    return np.asarray(track + 1j * seconds, dtype=np.complex128)


def changes(values: Indices) -> Flags:
    """Mark the first of each run of equal values."""
    is_first = np.ones(len(values), dtype=np.bool_)
    is_first[1:] = values[1:] != values[:-1]
    return is_first


@dataclass(frozen=True)
class Spans:
    """Spans that are searched must be in order of track and start."""

    track: Indices
    start: Seconds
    end: Seconds

    def __len__(self) -> int:
        return len(self.track)

    def __getitem__(self, which: Flags | Indices) -> "Spans":
        return Spans(self.track[which], self.start[which], self.end[which])

    @property
    def seconds(self) -> Seconds:
        return self.end - self.start

    def middles(self) -> "Spans":
        middle = (self.start + self.end) / 2
        return Spans(self.track, middle, middle)

    def grown(self, seconds: float) -> "Spans":
        return Spans(self.track, self.start - seconds, self.end + seconds)

    def shrunk(self, seconds: float) -> "Spans":
        """Take time off both ends, down to the middle at most."""
        margin = np.minimum(seconds, self.seconds / 2)
        return Spans(self.track, self.start + margin, self.end - margin)

    def reach(self, others: "Spans") -> tuple[Indices, Indices]:
        """For each of the others, the first and last of these that it meets; first exceeds last if none."""
        ends = np.maximum.accumulate(instants(self.track, self.end))
        first = np.searchsorted(ends, instants(others.track, others.start), "right")
        last = (
            np.searchsorted(instants(self.track, self.start), instants(others.track, others.end), "right") - 1
        )
        return first, last

    def meets(self, others: "Spans") -> Flags:
        """For each of the others, whether it shares any time with one of these."""
        first, last = self.reach(others)
        return first <= last

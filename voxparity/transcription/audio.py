"""Cuts clips out of audio files, with PyAV."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from voxparity.transcription.cuts import Cut

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

Samples = NDArray[np.float32]

# Rounded times and codec padding can put a segment's end this far past the audio's.
OVERRUN_SECONDS = 0.5
# Shorter clips are padded with silence, since models' convolutions need some input.
SHORTEST_SECONDS = 0.1


@dataclass(frozen=True)
class Clip:
    key: str
    samples: Samples
    speaker: str | None


def reading_order(job: tuple[str, Cut]) -> tuple[str, int, float, str]:
    key, cut = job
    return cut.audio, -1 if cut.channel is None else cut.channel, cut.start, key


def read_clips(jobs: Iterable[tuple[str, Cut]], rate: int, problems: dict[str, str]) -> Iterator[Clip]:
    """Yield the mono clip of each keyed cut, or put in `problems` why there is none.

    A file is decoded once from its beginning, since seeking is not exact in every codec.
    """
    import av

    ordered = sorted(jobs, key=reading_order)
    for (path, channel), group in groupby(ordered, lambda job: (job[1].audio, job[1].channel)):
        waiting = deque(group)
        try:
            # A playlist in disguise must not reach the network.
            with av.open(path, options={"protocol_whitelist": "file"}, metadata_errors="ignore") as container:
                tape = _Tape(container, channel, rate)
                while waiting:
                    key, cut = waiting[0]
                    if (samples := tape.cut(cut.start, cut.end, cut.duration)) is None:
                        problems[key] = "the audio ends before the segment does"
                    else:
                        yield Clip(key, samples, cut.speaker)
                    waiting.popleft()
        except (av.FFmpegError, OSError, ValueError) as error:
            problems.update({key: getattr(error, "strerror", None) or str(error) for key, _ in waiting})


class _Tape:
    """Plays a file forwards, keeping only what lies after the last cut's start."""

    def __init__(self, container: "InputContainer", channel: int | None, rate: int) -> None:
        if not container.streams.audio:
            raise ValueError("the file has no sound")
        self.rate = rate
        self.stated_seconds = container.duration and container.duration / 1e6
        self.is_damaged = False
        self.source = self._decode(container, channel)
        self.blocks: deque[Samples] = deque()
        self.first = self.last = 0

    def _decode(self, container: "InputContainer", channel: int | None) -> Iterator[Samples]:
        import av

        resampler = av.AudioResampler(format="fltp", rate=self.rate, frame_size=self.rate)
        for frame in chain(self._frames(container), [None]):
            for block in resampler.resample(frame):
                planes = np.asarray(block.to_ndarray(), dtype=np.float32)
                if channel is None or len(planes) == 1:
                    yield planes.mean(axis=0)
                elif channel < len(planes):
                    yield planes[channel]
                else:
                    raise ValueError(f"the file has only {len(planes)} channels")

    def _frames(self, container: "InputContainer") -> Iterator["AudioFrame"]:
        """Stop at damage: to skip it would shift every later time."""
        import av

        try:
            yield from container.decode(container.streams.audio[0])
        except av.InvalidDataError:
            self.is_damaged = True

    def cut(self, start: float, end: float | None, duration: float | None) -> Samples | None:
        if end is not None and self._is_the_segment_itself(start, end):
            start, end = 0, None
        begin, stop = round(start * self.rate), np.inf if end is None else round(end * self.rate)
        while True:
            while self.blocks and self.first + len(self.blocks[0]) <= begin:
                self.first += len(self.blocks.popleft())
            if self.last >= max(stop, begin + 1) or (block := next(self.source, None)) is None:
                break
            self.blocks.append(block)
            self.last += len(block)
        needed = start + (duration or 0) if end is None else end
        if end is None and self.is_damaged:
            needed = self.stated_seconds or np.inf
        if not self.blocks or begin < self.first or self.last / self.rate < needed - OVERRUN_SECONDS:
            return None
        samples = np.concatenate(self.blocks)[begin - self.first : int(min(stop, self.last)) - self.first]
        return np.pad(samples, (0, max(0, round(SHORTEST_SECONDS * self.rate) - len(samples))))

    def _is_the_segment_itself(self, start: float, end: float) -> bool:
        """A corpus may be cut into clips already, and still give their times in the episode."""
        seconds = self.stated_seconds or 0
        return start > OVERRUN_SECONDS and abs(seconds - (end - start)) < SHORTEST_SECONDS

"""Passes cuts to a back end, here or as tasks on a cluster."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, Protocol

import pyarrow as pa

from voxparity.tasks import BatchMapper
from voxparity.transcription.audio import Clip, read_clips, reading_order
from voxparity.transcription.cuts import Cut

TASK_SEGMENTS = 64


class BackEnd(Protocol):
    """A recogniser. It is picklable, and loads what it needs where it decodes."""

    def identity(self) -> list[Any]:
        """The settings that can change its output."""

    def ingredients(self) -> list[Path]:
        """The files that can change its output."""

    def possible_outputs(self) -> list[Path]:
        """The ingredients that may turn out to be files that it writes, such as a log."""

    def sample_rate(self) -> int: ...

    def decode(self, clips: Iterator[Clip]) -> Iterator[tuple[str, str]]:
        """Yield each clip's key and text as soon as it is known, in any order."""


def decode(
    back_end: BackEnd, jobs: dict[str, Cut], problems: dict[str, str], mapper: BatchMapper | None = None
) -> Iterator[tuple[str, str]]:
    """Yield the key and text of each job, or put in `problems` why its audio could not be read."""
    if mapper is None:
        yield from back_end.decode(read_clips(jobs.items(), back_end.sample_rate(), problems))
        return
    for result in mapper(partial(_run_task, back_end), _make_tasks(jobs)):
        for row in result.to_pylist():
            if row["problem"] is None:
                yield row["key"], row["text"]
            else:
                problems[row["key"]] = row["problem"]


def _make_tasks(jobs: dict[str, Cut]) -> Iterator[pa.Table]:
    """A speaker that the recogniser is told of stays within one task, so that it can adapt to them."""
    ordered = sorted(jobs.items(), key=lambda job: (job[1].speaker or "", reading_order(job)))
    task: list[dict[str, Any]] = []
    for _, group in groupby(ordered, lambda job: job[1].speaker or job[0]):
        task += [{"key": key, **asdict(cut)} for key, cut in group]
        if len(task) >= TASK_SEGMENTS:
            yield pa.Table.from_pylist(task)
            task = []
    if task:
        yield pa.Table.from_pylist(task)


def _run_task(back_end: BackEnd, task: pa.Table) -> pa.Table:
    jobs = {row.pop("key"): Cut(**row) for row in task.to_pylist()}
    problems: dict[str, str] = {}
    texts = dict(decode(back_end, jobs, problems))
    return pa.Table.from_pylist(
        [{"key": key, "text": texts.get(key), "problem": problems.get(key)} for key in jobs]
    )

"""Runs independent tasks over batches."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

import pyarrow as pa

Item = TypeVar("Item")
Result = TypeVar("Result")
Answer_co = TypeVar("Answer_co", covariant=True)

# Applies a picklable function to each batch, here or on a cluster, and yields the results in order.
BatchMapper = Callable[[Callable[[pa.Table], pa.Table], Iterable[pa.Table]], Iterator[pa.Table]]

# Each thread holds a batch, and beyond this many the interpreter lock leaves nothing to gain.
THREADS = min(os.cpu_count() or 1, 8)


class Pending(Protocol[Answer_co]):
    """A future, from the standard library or from Dask."""

    def result(self) -> Answer_co: ...


def map_in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, taking only a few items ahead so that memory stays flat."""
    with ThreadPoolExecutor(THREADS) as pool:
        yield from results_in_order((pool.submit(function, item) for item in items), THREADS)


def results_in_order(futures: Iterable[Pending[Result]], ahead: int) -> Iterator[Result]:
    """Takes each future, and so starts its task, only while at most `ahead` others are unanswered."""
    pending: deque[Pending[Result]] = deque()
    for future in futures:
        pending.append(future)
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()

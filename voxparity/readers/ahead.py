"""Lets one stage of reading run beside the next."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def one_ahead(items: Iterator[Item]) -> Iterator[Item]:
    """Make each item in a thread while the one before is in use. Order and errors stay as they were.

    A file of one block, as most are, starts no thread.
    """
    yield from islice(items, 1)
    if (item := next(items, None)) is None:
        return
    with ThreadPoolExecutor(1) as pool:
        while item is not None:
            following = pool.submit(next, items, None)
            yield item
            item = following.result()

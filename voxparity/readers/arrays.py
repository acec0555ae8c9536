"""Small helpers over Arrow arrays."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]

EMPTY = pa.scalar("")
NULL = pa.scalar(None, pa.string())


def cut(data: bytes, offsets: Indices) -> pa.Array:
    """The strings between consecutive offsets, without copying the data."""
    return pa.StringArray.from_buffers(
        len(offsets) - 1, pa.py_buffer(offsets.astype(np.int32)), pa.py_buffer(data)
    )


def strings(values: Iterable[str | None]) -> pa.Array:
    return pa.array(values, pa.string())


def as_mask(flags: pa.Array) -> Mask:
    """Null counts as false."""
    mask: Mask = (flags.fill_null(False) if flags.null_count else flags).to_numpy(zero_copy_only=False)
    return mask


def matches(cells: pa.Array, pattern: str) -> Mask:
    return as_mask(pc.match_substring_regex(cells, pattern, ignore_case=True))


def is_filled(cells: pa.Array) -> Mask:
    return as_mask(pc.not_equal(pc.utf8_trim_whitespace(cells), EMPTY))


def map_distinct(
    cells: pa.Array, function: Callable[[str], Any], result: pa.DataType = NULL.type
) -> pa.Array:
    """Apply a Python function once to each distinct value, in order of first appearance."""
    encoded = cells.dictionary_encode()
    return pa.array(map(function, encoded.dictionary.to_pylist()), result).take(encoded.indices)


def columns_of(table: pa.Table) -> dict[str, pa.Array]:
    return {
        name: column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
        for name, column in zip(table.column_names, table.columns, strict=True)
    }


def table_of(columns: Mapping[str, Any]) -> pa.Table:
    return pa.Table.from_arrays(list(columns.values()), list(columns))

"""Group-by over NumPy arrays, and the way from arrays to an Arrow table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Array = NDArray[Any]
Columns = dict[str, Array]

# Up to this many possible keys per row, marking the keys in use is quicker than sorting them.
DENSE_KEYS_PER_ROW = 8


@dataclass(frozen=True)
class Groups:
    """Rows numbered by key, in key order."""

    index: Array
    size: int

    def sum(self, values: Array) -> Array:
        return np.bincount(self.index, values, self.size).astype(np.float64, copy=False)

    def pick(self, values: Array) -> Array:
        """Each group's value of something that is the same on all its rows."""
        picked = np.zeros(self.size, values.dtype)
        picked[self.index] = values
        return picked

    def median(self, values: Array) -> Array:
        """NaN is left out, and is the median of nothing."""
        by_value = np.argsort(values)
        ordered = np.append(values[by_value[np.argsort(self.index[by_value], kind="stable")]], np.nan)
        rows = np.bincount(self.index, minlength=self.size)
        known = self.sum(~np.isnan(values)).astype(np.int64)
        first = np.cumsum(rows) - rows
        return np.where(known, (ordered[first + (known - 1) // 2] + ordered[first + known // 2]) / 2, np.nan)


def group_by(*keys: Array) -> Groups:
    """Group rows on whole numbers that are not negative."""
    groups = Groups(np.zeros(len(keys[0]), np.int64), 1)
    for key in keys:
        span = int(key.max(initial=0)) + 1
        groups = _renumber(groups.index * span + key, groups.size * span)
    return groups


def _renumber(keys: Array, possible: int) -> Groups:
    if possible > DENSE_KEYS_PER_ROW * len(keys):
        distinct, index = np.unique(keys, return_inverse=True)
        return Groups(index, len(distinct))
    is_used = np.zeros(possible, bool)
    is_used[keys] = True
    used = np.flatnonzero(is_used)
    numbers = np.empty(possible, np.int64)
    numbers[used] = np.arange(len(used))
    return Groups(numbers[keys], len(used))


def divide(numerator: Array, denominator: Array, otherwise: float = np.nan) -> Array:
    result = np.full(np.broadcast(numerator, denominator).shape, otherwise, np.float64)
    np.divide(numerator, denominator, out=result, where=denominator != 0)
    return result


def select(columns: Columns, rows: Array) -> Columns:
    return {name: values[rows] for name, values in columns.items()}


def stack(parts: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def repeat(label: str | None, size: int) -> Array:
    return np.full(size, label, object)


def to_table(columns: Mapping[str, Array], schema: pa.Schema) -> pa.Table:
    """NaN becomes null."""
    return pa.table([pa.array(columns[f.name], f.type, from_pandas=True) for f in schema], schema=schema)

"""The text of cells that arrive with a type, from JSON, workbooks, Parquet and data frames."""

import math
from contextlib import suppress
from datetime import time, timedelta

import pyarrow as pa
import pyarrow.compute as pc

_TICKS_PER_SECOND = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}


def cell_text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return None if math.isnan(value) else str(int(value)) if value.is_integer() else repr(value)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes:.0f}:{seconds:09.6f}"
    return value.isoformat() if isinstance(value, time) else str(value)


def is_number(cells: pa.Array) -> bool:
    return bool(pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type))


def simplified(cells: pa.Array) -> pa.Array:
    """Reduce any flat type to text or numbers, with NaN as null."""
    if pa.types.is_dictionary(cells.type):
        cells = cells.dictionary_decode()
    if pa.types.is_duration(cells.type):
        ticks = cells.cast(pa.int64()).cast(pa.float64(), safe=False)
        return pc.divide(ticks, _TICKS_PER_SECOND[cells.type.unit])
    if pa.types.is_floating(cells.type):
        # Through text, so that a single-precision 0.1 stays 0.1.
        cells = cells if cells.type == pa.float64() else cells.cast(pa.string()).cast(pa.float64())
        return pc.if_else(pc.is_nan(cells), None, cells)
    return cells if is_number(cells) else cells.cast(pa.string())


def column_text(cells: pa.Array) -> pa.Array:
    if pa.types.is_floating(cells.type):
        # Whole numbers become floats beside a missing value, and Arrow would write long ones as 1e+15.
        with suppress(pa.ArrowInvalid):
            cells = cells.cast(pa.int64())
    return cells if pa.types.is_string(cells.type) else cells.cast(pa.string())

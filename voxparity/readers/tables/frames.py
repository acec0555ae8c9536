"""Typed tables, from Parquet files and data frames, as cells."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers.arrays import columns_of, strings
from voxparity.readers.cells.typed import cell_text, simplified
from voxparity.readers.inputs import InputFile
from voxparity.readers.tables.names import meaning_of
from voxparity.readers.tables.rows import Cells, read_rows

BATCH_ROWS = 100_000


def is_readable(field: pa.Field) -> bool:
    """Lists and audio bytes are left unread."""
    kind = field.type.value_type if pa.types.is_dictionary(field.type) else field.type
    is_bytes = pa.types.is_binary(kind) or pa.types.is_large_binary(kind) or pa.types.is_binary_view(kind)
    is_flat = not pa.types.is_nested(kind) and not isinstance(kind, pa.BaseExtensionType)
    return is_flat and (not is_bytes or (meaning_of(field.name) or ("audio",))[0] != "audio")


def readable_names(schema: pa.Schema, file: InputFile) -> list[str]:
    """The flat columns, with a struct's fields as `audio.path`."""
    fields = [leaf for field in schema for leaf in field.flatten()]
    for field in fields:
        if not is_readable(field):
            refuse_nested(field.name, file)
    return [field.name for field in fields if is_readable(field)]


def refuse_nested(name: str, file: InputFile, line: int | None = None) -> None:
    ours = (meaning_of(name) or [""])[0]
    if ours in ("id", "speaker", "gender", "reference", "hypothesis") and ours not in file.source.columns:
        remedy = f"Give one value for each row, or name another column with `columns: {{{ours}: NAME}}`"
        raise file.error(f"The column {name!r} holds lists", remedy, line)


def read_typed(
    names: list[str], batches: Iterable[pa.Table], file: InputFile, findings: list[Finding]
) -> Iterator[pa.Table]:
    """Rows are numbered from 1, and the number stands for the line."""

    def cells() -> Iterator[Cells]:
        row = 1
        for batch in batches:
            try:
                columns = [
                    simplified(column) for column in columns_of(batch.flatten().select(names)).values()
                ]
            except (pa.ArrowException, KeyError) as error:
                raise file.error(
                    f"A column cannot be read: {error}", "Convert it to text, or drop it"
                ) from None
            yield Cells(np.arange(row, row + batch.num_rows), columns)
            row += batch.num_rows

    if len(set(names)) < len(names):
        raise file.error("Several columns have the same name", "Rename all but one")
    return read_rows(names, cells(), file, findings)


def read_data_frame(frame: Any, file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    table = frame_to_table(frame)
    batches = (table.slice(row, BATCH_ROWS) for row in range(0, table.num_rows, BATCH_ROWS))
    return read_typed(readable_names(table.schema, file), batches, file, findings)


def frame_to_table(frame: Any) -> pa.Table:
    try:
        return _from_pandas(frame) if hasattr(frame, "iloc") else pa.table(frame)
    except (TypeError, ValueError, AttributeError, pa.ArrowException) as error:
        remedy = "Pass a path, or a pandas, Polars or Arrow table with one row for each utterance"
        raise InputError(f"This is not a table that can be read: {error}", remedy) from None


def _from_pandas(frame: Any) -> pa.Table:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = []
    for _, series in frame.items():
        if series.dtype == "category" and series.cat.categories.dtype == "interval":
            series = series.cat.rename_categories(str)  # Bins from `pandas.cut`.
        try:
            columns.append(pa.array(series, from_pandas=True))
        except (pa.ArrowException, OverflowError):
            # A column of mixed Python objects.
            columns.append(strings(map(cell_text, series.astype(object).where(series.notna(), None))))
    return pa.Table.from_arrays(columns, [str(name) for name in frame.columns])

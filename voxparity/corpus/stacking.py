"""Makes one DuckDB view of many files' batches, whose columns may differ."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from voxparity.database import FAST_PARQUET, Database, identifier, parquet_relation

SQL_TYPES = {
    pa.bool_(): "boolean",
    pa.date32(): "date",
    pa.float64(): "double",
    pa.int32(): "integer",
    pa.int64(): "bigint",
    pa.string(): "varchar",
}
GROUP_ROWS = 120_000


def stack(
    db: Database, name: str, parts: Iterable[Iterable[pa.Table]], schema: pa.Schema, spill: Path | None
) -> set[str]:
    """Create the view `name`: `schema`'s columns, each row's `position` and the number of its `part`.

    The rows stay in memory, or go to Parquet files under `spill`. Returns every column that the batches had.
    """
    seen: set[str] = set()
    groups = _numbered_groups(parts, schema, seen)
    if spill is None:
        source = identifier(f"{name}_batches")
        db.register(f"{name}_batches", pa.concat_tables(groups, promote_options="default"))
    else:
        source = _spill(groups, spill / name)
    columns = ", ".join(
        identifier(column.name)
        if column.name in seen
        else f"null::{SQL_TYPES[column.type]} as {identifier(column.name)}"
        for column in schema
    )
    db.execute(f"create or replace view {identifier(name)} as select position, part, {columns} from {source}")
    return seen


def _numbered_groups(
    parts: Iterable[Iterable[pa.Table]], schema: pa.Schema, seen: set[str]
) -> Iterator[pa.Table]:
    """Join small batches, which DuckDB scans slowly, into groups. There is always at least one group."""
    wanted = set(schema.names)
    batches: list[pa.Table] = []
    numbers: list[int] = []
    first = rows = 0
    for number, part in enumerate(parts):
        for batch in part:
            names = batch.column_names
            seen.update(names)
            batches.append(batch.select([name for name in names if name in wanted]))
            numbers.append(number)
            rows += len(batch)
            if rows >= GROUP_ROWS:
                yield _join(batches, numbers, first)
                batches, numbers, first, rows = [], [], first + rows, 0
    yield _join(batches, numbers, first)


def _join(batches: list[pa.Table], numbers: list[int], first: int) -> pa.Table:
    part = np.repeat(np.array(numbers, np.int32), [len(batch) for batch in batches])
    columns = {"position": np.arange(first, first + len(part), dtype=np.int64), "part": part}
    if batches:
        joined = pa.concat_tables(batches, promote_options="default")
        joined = joined.combine_chunks() if len(batches) > 16 else joined
        columns |= dict(zip(joined.column_names, joined.columns, strict=True))
    return pa.table(columns)


def _spill(groups: Iterable[pa.Table], folder: Path) -> str:
    import pyarrow.parquet as pq

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    paths = []
    for number, group in enumerate(groups):
        paths.append(folder / f"{number:06}.parquet")
        pq.write_table(group, paths[-1], write_statistics=["position"], row_group_size=60_000, **FAST_PARQUET)
    return parquet_relation(paths)

"""Errors and words from `scored_turns`, summed in DuckDB and labelled by numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.database import Database, identifier
from voxparity.errors import InputError
from voxparity.stats.arrays import Array, Groups, group_by

UNKNOWN = "unknown"
KEYS = ("system", "split", "speaker", "gender", "show", "episode")


@dataclass(frozen=True)
class Labels:
    """A column of text. Code 0 is null, and the others follow the order of the names."""

    codes: Array
    names: Array

    @classmethod
    def encode(cls, column: pa.ChunkedArray) -> "Labels":
        names = pc.unique(column).drop_null().sort()
        codes = pc.index_in(column, names).fill_null(-1).to_numpy().astype(np.int64) + 1
        return cls(codes, np.array([None, *names.to_pylist()], object))

    def take(self, rows: Array) -> "Labels":
        return replace(self, codes=self.codes[rows])

    def equals(self, name: str) -> Array:
        return np.isin(self.codes, np.flatnonzero(self.names == name))

    def is_known(self) -> Array:
        return np.asarray((self.codes > 0) & ~self.equals(UNKNOWN))

    def of(self, groups: Groups) -> Array:
        return self.names[groups.pick(self.codes)]


@dataclass(frozen=True)
class Cells:
    """One row for each distinct set of labels."""

    labels: dict[str, Labels]
    person: Array  # A speaker is an id with its gender.
    errors: Array
    words: Array

    def __getitem__(self, column: str) -> Labels:
        return self.labels[column]

    def __len__(self) -> int:
        return len(self.words)

    def take(self, rows: Array) -> "Cells":
        labels = {name: column.take(rows) for name, column in self.labels.items()}
        return Cells(labels, self.person[rows], self.errors[rows], self.words[rows])

    def group_by(self, *columns: str) -> Groups:
        return group_by(np.zeros(len(self), np.int64), *(self[column].codes for column in columns))


def load_cells(
    db: Database,
    columns: Iterable[str] = (),
    derived: Mapping[str, str] | None = None,
    source: str = "scored_turns",
) -> Cells:
    """Keep `columns` apart, as well as the keys and any labels `derived` by SQL expressions."""
    expressions = {name: identifier(name) for name in (*KEYS, *columns)}
    _require_columns(db, expressions)
    expressions |= derived or {}
    labels = ", ".join(f"cast({sql} as text) as label_{n}" for n, sql in enumerate(expressions.values()))
    table = db.sql(
        f"""select {labels}, sum(errors)::double as error_total, sum(words)::double as word_total
        from {source} where words is not null and errors is not null group by all"""
    ).to_arrow_table()
    encoded = {name: Labels.encode(table.column(n)) for n, name in enumerate(expressions)}
    person = group_by(encoded["speaker"].codes, encoded["gender"].codes).index
    cells = Cells(encoded, person, table["error_total"].to_numpy(), table["word_total"].to_numpy())
    # Sums of floats depend on their order, and DuckDB's order depends on its threads.
    return cells.take(np.argsort(cells.group_by(*encoded).index))


def _require_columns(db: Database, names: Iterable[str]) -> None:
    present = {name.lower() for name in db.table("scored_turns").columns}
    for name in names:
        if name.lower() not in present:
            raise InputError(
                f"the corpus has no column `{name}` to compare or adjust by",
                "Correct the name in `by` or `strata`, or supply the column with `--meta`",
            )

"""Applies a source's `patterns`, `constants` and `values` to text columns."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import as_mask, map_distinct, strings
from voxparity.readers.cells.labels import tidy
from voxparity.readers.cells.typed import column_text
from voxparity.readers.inputs import InputFile, quoted
from voxparity.slugs import slug

Columns = dict[str, pa.Array]

# What joins a hypothesis to its reference. A study-wide setting for anything else is not meant for it.
_HYPOTHESIS_KEYS = {"id", "episode", "channel", "start", "end", "split", "corpus", "status"}


class Patterns:
    """Fills columns from named groups, and keeps count of the rows that do not match."""

    def __init__(self, file: InputFile, findings: list[Finding]) -> None:
        self._file = file
        self._findings = findings
        compiled = {slug(column): re.compile(pattern) for column, pattern in file.source.patterns.items()}
        self._patterns = {
            column: pattern
            for column, pattern in compiled.items()
            if file.purpose != "hypothesis" or _HYPOTHESIS_KEYS & set(pattern.groupindex)
        }
        self._matched: set[str] = set()
        self._misses: dict[str, list[Finding]] = {}

    def fill(self, columns: Columns) -> None:
        for column, pattern in self._patterns.items():
            if (subjects := self._subjects(column, columns)) is None:
                continue
            encoded = subjects.dictionary_encode()
            found = list(map(pattern.search, encoded.dictionary.to_pylist()))
            is_matched = as_mask(pa.array([m is not None for m in found], pa.bool_()).take(encoded.indices))
            self._count(column, subjects, is_matched, columns["line"])
            for group in pattern.groupindex:
                values = strings(m[group] or None if m else None for m in found).take(encoded.indices)
                if (given := columns.get(slug(group))) is not None:
                    # Metadata is there to correct what a study-wide pattern derives.
                    is_given_first = self._file.purpose == "metadata" and slug(group) != column
                    given = column_text(given)
                    values = pc.coalesce(given, values) if is_given_first else pc.coalesce(values, given)
                columns[slug(group)] = values

    def report(self) -> None:
        for column, misses in self._misses.items():
            if column not in self._matched and self._file.purpose == "reference":
                raise self._file.error(
                    f"The pattern for `{column}` matches no row; the first is {quoted(misses[0].example)}",
                    "Correct it under `patterns`",
                    misses[0].line,
                )
            self._findings.extend(misses)

    def _subjects(self, column: str, columns: Columns) -> pa.Array | None:
        if column == "file":
            return pa.repeat(tidy(self._file.path.name), len(columns["line"]))
        if column not in columns and self._file.purpose == "reference":
            raise self._file.error(
                f"There is no column `{column}` to match a pattern against",
                f"Under `patterns`, name `file` or one of: {', '.join(columns)}",
            )
        return column_text(columns[column]) if column in columns else None

    def _count(self, column: str, subjects: pa.Array, is_matched: pa.Array, lines: pa.Array) -> None:
        if is_matched.any():
            self._matched.add(column)
        is_missed = ~is_matched & as_mask(subjects.is_valid())
        if is_missed.any():
            row = int(is_missed.argmax())
            message = f"Rows do not match the pattern for `{column}`, and get no values from it."
            place = lines[row].as_py(), subjects[row].as_py()
            finding = self._file.finding("warning", "pattern_unmatched", message, is_missed.sum(), *place)
            self._misses.setdefault(column, []).append(finding)


def fill_constants(columns: Columns, file: InputFile) -> None:
    for name, value in file.source.constants.items():
        constant = pa.repeat(tidy(value), len(columns["line"]))
        given = columns.get(slug(name))
        columns[slug(name)] = constant if given is None else pc.coalesce(column_text(given), constant)


def map_values(columns: Columns, file: InputFile) -> None:
    for name, meanings in file.source.values.items():
        if slug(name) in columns:
            columns[slug(name)] = _mapped(column_text(columns[slug(name)]), meanings)


def _mapped(cells: pa.Array, meanings: dict[str, str]) -> pa.Array:
    exact = {tidy(value): meaning for value, meaning in meanings.items()}
    folded = {value.casefold(): meaning for value, meaning in exact.items()}

    def translate(value: str) -> str | None:
        code = re.sub(r"^(\d+)[.,]0+$", r"\1", value).casefold()
        return exact.get(value, folded.get(code, value)) or None

    return map_distinct(cells.fill_null("") if "" in exact else cells, translate)

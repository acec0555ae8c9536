"""From a table's cells to raw records: named columns, keys, and no rows that are not data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers import limits
from voxparity.readers.arrays import EMPTY, Indices, Mask, as_mask, is_filled, map_distinct, matches, table_of
from voxparity.readers.cells import labels
from voxparity.readers.cells.conversion import DECIMAL_KEY, TEXTS, UNIT_KEY
from voxparity.readers.cells.typed import column_text, is_number
from voxparity.readers.inputs import InputFile, recording_name
from voxparity.readers.tables.names import Naming, listing, name_columns
from voxparity.records import Kind
from voxparity.slugs import slug

_TOTAL = r"^\s*((grand |sous-|sub-?)?tota(l|ls|ux)( général)?|sum|somme|mean|average|moyenne)\s*:?\s*$"
_FORMULA_ERROR = r"^#(N/A|(NAME|NOM)\?|(REF|VALUE|VALEUR|DIV/0|NUM|NOMBRE)!)$"


@dataclass(frozen=True)
class Cells:
    """A batch of rows, as one array of text or numbers for each column of the header."""

    lines: Indices
    columns: list[pa.Array]


def read_rows(
    header: list[str],
    batches: Iterable[Cells],
    file: InputFile,
    findings: list[Finding],
    header_line: int | None = None,
    usual_decimal: str = "",
) -> Iterator[pa.Table]:
    limits.check_column_count(file, len(header), header_line)
    naming = None
    for cells in batches:
        if naming is None:
            naming = _name(header, cells, file, header_line)
        columns = {"line": pa.array(cells.lines)}
        columns |= {name: cells.columns[position] for name, position in naming.positions.items()}
        for name in columns.keys() & TEXTS:
            columns[name] = column_text(columns[name]).fill_null(EMPTY)
        _refuse_formula_errors(columns, file)
        _add_keys(columns, header, naming, file)
        hints = {UNIT_KEY.format(name): str(unit) for name, unit in naming.units.items()}
        table = table_of(columns).replace_schema_metadata(hints | {DECIMAL_KEY: usual_decimal})
        is_aside = _rows_without_data(cells, header, naming, file, findings)
        yield table.filter(~is_aside) if is_aside.any() else table


def _name(header: list[str], cells: Cells, file: InputFile, line: int | None) -> Naming:
    naming = name_columns(header, file, line)
    position = naming.positions.get("gender")
    if position is not None and slug(header[position]) == "genre" and "gender" not in file.source.values:
        # French for gender, but also a programme's genre.
        values = pc.unique(column_text(cells.columns[position]).drop_null()).to_pylist()
        if not any(
            labels.canonical("gender", value) in ("female", "male") or value.isdigit() for value in values
        ):
            source = file.source.model_copy(update={"columns": {"gender": ""} | file.source.columns})
            naming = name_columns(header, replace(file, source=source), line)
    if file.purpose == "hypothesis" and "hypothesis" not in naming.positions:
        cause = f"No column holds the recognised text; there are {listing(header)}"
        raise file.error(cause, "Name it with `columns: {hypothesis: NAME}`", line)
    return naming


def _add_keys(columns: dict[str, pa.Array], header: list[str], naming: Naming, file: InputFile) -> None:
    """An audio path names the utterance or, beside times, the episode."""
    is_timed = "start" in columns
    has_offset = is_timed and slug(header[naming.positions["start"]]) == "offset"
    if "audio" in columns and ("id" not in columns or is_timed):
        audio = labels.tidy_all(column_text(columns["audio"]))
        if is_timed and "episode" not in columns:
            columns["episode"] = map_distinct(audio, recording_name)
        if "id" not in columns and (has_offset or not is_timed):
            columns["id"] = _with_offset(audio, columns["start"]) if has_offset else audio
    if file.purpose == "hypothesis":
        columns.pop("audio", None)
        if "id" not in columns and "episode" not in columns and not file.source.constants.get("id"):
            columns["episode"] = _own_episode(len(columns["line"]), is_timed, header, file)
        if is_timed:
            has_id = labels.tidy_all(column_text(columns["id"])).is_valid() if "id" in columns else False
            has_time = labels.tidy_all(column_text(columns["start"])).is_valid()
            columns["kind"] = pc.if_else(pc.and_not(has_time, has_id), Kind.CUE.value, Kind.UTTERANCE.value)


def _with_offset(audio: pa.Array, offsets: pa.Array) -> pa.Array:
    def suffix(offset: str) -> str:
        try:
            return f"@{float(offset):.6f}".rstrip("0").rstrip(".") if float(offset) else ""
        except ValueError:
            return f"@{offset}" if offset.strip() else ""

    return pc.binary_join_element_wise(
        audio, map_distinct(column_text(offsets), suffix).fill_null(EMPTY), EMPTY
    )


def _own_episode(rows: int, is_timed: bool, header: list[str], file: InputFile) -> pa.Array:
    if not (is_timed or rows == 1 or file.source.patterns or file.source.constants):
        cause = f"No column says which utterance each hypothesis is for; there are {listing(header)}"
        raise file.error(cause, "Name it with `columns: {id: NAME}`", 1)
    return pa.repeat(file.episode, rows)


def _rows_without_data(
    cells: Cells, header: list[str], naming: Naming, file: InputFile, findings: list[Finding]
) -> Mask:
    is_aside = np.zeros(len(cells.lines), bool)
    is_aside[blank_rows(cells.columns, np.arange(len(cells.lines)))] = True
    if is_number(cells.columns[0]):
        return is_aside
    totals, notes = _totals_and_notes(cells, naming, file)
    for code, what, rows in (
        ("repeated_header", "repeat the header", _repeated_headers(cells, header)),
        ("total_row", "hold totals", totals),
        ("note_row", "hold only a note", notes),
    ):
        if len(rows := rows[~is_aside[rows]]):
            is_aside[rows] = True
            place = cells.lines[rows[0]], cells.columns[0][int(rows[0])].as_py()
            findings.append(
                file.finding("warning", code, f"Rows {what}, and were left out.", len(rows), *place)
            )
    return is_aside


def _repeated_headers(cells: Cells, header: list[str]) -> Indices:
    rows = np.flatnonzero(as_mask(pc.equal(cells.columns[0], header[0])))
    for column, heading in zip(cells.columns[1:], header[1:], strict=True):
        if len(rows) and heading:
            rows = rows[as_mask(pc.equal(column_text(column.take(rows)), heading))]
    return rows


def _totals_and_notes(cells: Cells, naming: Naming, file: InputFile) -> tuple[Indices, Indices]:
    """Both are written in the first column, on a row with no text, speaker or gender."""
    first, positions = cells.columns[0], naming.positions
    stated = [cells.columns[positions[name]] for name in (*TEXTS, "gender", "speaker") if positions.get(name)]
    is_text_first = any(positions.get(name) == 0 for name in TEXTS)
    bare = blank_rows(stated, np.arange(0 if is_text_first else len(first)))
    if not len(bare):
        return bare, bare
    totals = bare[matches(first.take(bare), _TOTAL)]
    # Where every row should have times, counts or a text, a row with one cell of prose is no utterance.
    if (
        file.purpose != "reference"
        or len(cells.columns) < 3
        or not positions.keys() & {"reference", "start", "words"}
    ):
        return totals, bare[:0]
    alone = blank_rows(cells.columns[1:], bare)
    return totals, alone[matches(first.take(alone), r"^#|\S\s+\S")]


def blank_rows(columns: list[pa.Array], rows: Indices) -> Indices:
    """Those of the rows that are blank in all the columns."""
    for column in columns:
        if not len(rows):
            break
        cells = column if len(rows) == len(column) else column.take(rows)
        rows = rows[~(as_mask(cells.is_valid()) if is_number(cells) else is_filled(cells))]
    return rows


def _refuse_formula_errors(columns: dict[str, pa.Array], file: InputFile) -> None:
    """A spreadsheet takes a text that starts with - or = for a formula, and saves an error in its place."""
    for name in sorted(columns.keys() & {*TEXTS, "id", "speaker", "episode", "show"}):
        cells = columns[name]
        is_suspect = not is_number(cells) and pc.starts_with(cells, "#").true_count
        if is_suspect and (is_error := matches(cells, _FORMULA_ERROR)).any():
            row = int(is_error.argmax())
            cause = f"The `{name}` cell holds the spreadsheet error {cells[row].as_py()}"
            raise file.error(cause, "Restore its value, or leave it blank", columns["line"][row].as_py())

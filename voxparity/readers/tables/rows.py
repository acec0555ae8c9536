"""From a table's cells to raw records: named columns, keys, and no rows that are not data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers import limits
from voxparity.readers.arrays import EMPTY, Indices, Mask, as_mask, map_distinct, matches, table_of
from voxparity.readers.cells import labels
from voxparity.readers.cells.conversion import DECIMAL_KEY, TEXTS, UNIT_KEY
from voxparity.readers.cells.typed import column_text, is_number
from voxparity.readers.inputs import InputFile, recording_name
from voxparity.readers.tables.names import Naming, listing, name_columns
from voxparity.records import Kind

_TOTAL = r"^\s*((grand |sous-|sub-?)?tota(l|ls|ux)( général)?|sum|somme|mean|average|moyenne)\s*:?\s*$"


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
        _add_keys(columns, header, naming, file)
        hints = {UNIT_KEY.format(name): str(unit) for name, unit in naming.units.items()}
        table = table_of(columns).replace_schema_metadata(hints | {DECIMAL_KEY: usual_decimal})
        is_aside = _rows_without_data(cells, header, naming, file, findings)
        yield table.filter(~is_aside) if is_aside.any() else table


def _name(header: list[str], cells: Cells, file: InputFile, line: int | None) -> Naming:
    naming = name_columns(header, file, line)
    position = naming.positions.get("gender")
    if (
        position is not None
        and labels.slug(header[position]) == "genre"
        and "gender" not in file.source.values
    ):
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
    has_offset = is_timed and labels.slug(header[naming.positions["start"]]) == "offset"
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
    """Blank rows, repeated headers, totals and notes. Each test looks only at rows that are still suspect."""
    every_row = np.arange(len(cells.lines))
    is_aside = np.zeros(len(every_row), bool)
    is_aside[_blank_rows(cells.columns, every_row)] = True
    first = cells.columns[0]
    if is_number(first):
        return is_aside
    repeated = np.flatnonzero(as_mask(pc.equal(first, header[0])))
    for column, heading in zip(cells.columns[1:], header[1:], strict=False):
        repeated = (
            repeated[as_mask(pc.equal(column_text(column.take(repeated)), heading))]
            if len(repeated)
            else repeated
        )
    kinds = {"repeated_header": ("Rows repeat the header", repeated[~is_aside[repeated]])}
    texts = [position for name, position in naming.positions.items() if name in TEXTS]
    if 0 not in texts and len(header) > 1:
        stated = [p for name, p in naming.positions.items() if name in (*TEXTS, "gender", "speaker") and p]
        bare = _blank_rows([cells.columns[position] for position in stated], every_row)
        totals = bare[matches(first.take(bare), _TOTAL)] if len(bare) else bare
        kinds["total_row"] = ("Rows hold totals, not data", totals)
        if len(bare) and len(header) > 2 and file.purpose != "hypothesis":
            alone = np.setdiff1d(_blank_rows(cells.columns[1:], bare), totals)
            kinds["note_row"] = ("Rows hold only a note", alone[matches(first.take(alone), r"^#|\S\s+\S")])
    for code, (message, rows) in kinds.items():
        if len(rows):
            is_aside[rows] = True
            line, example = cells.lines[rows[0]], first[int(rows[0])].as_py()
            findings.append(
                file.finding("warning", code, f"{message}, and were left out.", len(rows), line, example)
            )
    return is_aside


def _blank_rows(columns: list[pa.Array], rows: Indices) -> Indices:
    """Those of the rows that are blank in all the columns."""
    for column in columns:
        if not len(rows):
            break
        cells = column if len(rows) == len(column) else column.take(rows)
        is_filled = (
            cells.is_valid() if is_number(cells) else pc.not_equal(pc.utf8_trim_whitespace(cells), EMPTY)
        )
        rows = rows[~as_mask(is_filled)]
    return rows

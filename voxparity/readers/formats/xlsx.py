"""Excel workbooks. A row's number stands for its line."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers import limits
from voxparity.readers.arrays import strings
from voxparity.readers.cells.typed import cell_text
from voxparity.readers.inputs import EVERY_PURPOSE, Format, InputFile
from voxparity.readers.tables.header import HEAD_ROWS, Header, find_header, no_header_error, report_titles
from voxparity.readers.tables.names import our_name
from voxparity.readers.tables.rows import Cells, read_rows

Row = list[str]

_BATCH_ROWS = 20_000
_LAST_ROW = 1_048_576
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell ref=\"([A-Z]+\d+:[A-Z]+\d+)\"")
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    import openpyxl

    try:
        with zipfile.ZipFile(file.path) as archive:
            sizes = [member.file_size for member in archive.infolist()]
        limits.check_expansion(file, file.path.stat().st_size, sum(sizes))
        limits.check_document_size(file, max(sizes))
        with file.path.open("rb") as stream:
            with warnings.catch_warnings(action="ignore"):
                workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            with closing(workbook):
                yield from _read_workbook(workbook, file, findings)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook makes openpyxl raise errors of every kind.
        remedy = "Save it again as .xlsx or CSV, without a password"
        raise file.error(f"The file cannot be read as a workbook: {error}", remedy) from None


def _read_workbook(workbook: Any, file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    sheet, header = _choose_sheet(workbook, file, findings)
    with sheet._get_source() as source:
        # In its streaming mode openpyxl reports neither merged cells nor formulas that have no value.
        xml = source.read()
    _refuse_uncomputed(xml, header, file)
    rows = enumerate(_rows(sheet, file, [reference.decode() for reference in _MERGED.findall(xml)]), 1)
    above = [row for _, row in islice(rows, header.body_row)]
    report_titles(sum(map(any, above[: (header.line or 1) - 1])), file, findings)
    filled = ((line, row) for line, row in rows if any(row))
    batches = iter(lambda: list(islice(filled, _BATCH_ROWS)), [])
    cells = (_cells(batch, len(header.names)) for batch in batches)
    yield from read_rows(header.names, cells, file, findings, header.line)


def _choose_sheet(workbook: Any, file: InputFile, findings: list[Finding]) -> tuple[Any, Header]:
    wanted = file.source.sheet
    sheets = [
        sheet
        for sheet in workbook.worksheets
        if sheet.title == wanted or (not wanted and sheet.sheet_state == "visible")
    ]
    if not sheets:
        raise file.error(
            f"There is no sheet {wanted!r}; there are {', '.join(workbook.sheetnames)}", "Correct `sheet`"
        )
    headers = [
        (sheet, find_header(list(islice(_rows(sheet, file, []), HEAD_ROWS)), file)) for sheet in sheets
    ]
    tables = [(sheet, header) for sheet, header in headers if header]
    # A sheet of notes may have one known word in its first row.
    tables = [(sheet, header) for sheet, header in tables if header.known >= 2] or tables
    if not tables:
        raise no_header_error(file)
    if len(tables) > 1:
        titles = ", ".join(sheet.title for sheet, _ in tables)
        raise file.error(
            f"Several sheets hold tables: {titles}", "Name one with `sheet`, in one source for each"
        )
    if len(workbook.sheetnames) > 1 and not wanted:
        message = "Sheets that are hidden or hold no table of known columns were not read."
        findings.append(file.finding("info", "sheets_unused", message, len(workbook.sheetnames) - 1))
    return tables[0]


def _refuse_uncomputed(xml: bytes, header: Header, file: InputFile) -> None:
    from openpyxl.utils import get_column_letter

    used = {get_column_letter(place) for place, name in enumerate(header.names, 1) if our_name(name, file)}
    for formula in _UNCOMPUTED.finditer(xml):
        column, line = formula[1].decode(), int(formula[2])
        if column in used and line > header.body_row:
            cause = f"The formula in {column}{line} has never been computed"
            raise file.error(cause, "Open the workbook in a spreadsheet program and save it", line)


def _rows(sheet: Any, file: InputFile, merged: list[str]) -> Iterator[Row]:
    """Cells merged down a column all take the top one's value."""
    from openpyxl.utils import range_boundaries
    from openpyxl.utils.escape import unescape

    last_rows = {
        (top, left - 1): bottom for left, top, _, bottom in map(range_boundaries, merged) if bottom > top
    }
    carried: dict[int, tuple[int, str]] = {}
    sheet.reset_dimensions()
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        row = [unescape(cell_text(value) or "") for value in values]
        while row and not row[-1]:
            row.pop()
        if line > _LAST_ROW:
            raise file.error(f"The sheet has more than Excel's {_LAST_ROW:,} rows", "Save the table as CSV")
        limits.check_column_count(file, len(row), line)
        for column, text in enumerate(row if last_rows else ()):
            if (line, column) in last_rows:
                carried[column] = last_rows[line, column], text
        carried = {column: held for column, held in carried.items() if line <= held[0]}
        for column, (_, text) in carried.items():
            row += [""] * (column + 1 - len(row))
            row[column] = text
        yield row


def _cells(batch: list[tuple[int, Row]], width: int) -> Cells:
    """A sheet's cells cannot shift, so whatever lies to the right of the header is a note."""
    columns = [
        strings([row[place] if place < len(row) else "" for _, row in batch]) for place in range(width)
    ]
    return Cells(np.array([line for line, _ in batch]), columns)


FORMAT = Format("xlsx", (".xlsx", ".xlsm"), EVERY_PURPOSE, _read)

"""Reads delimited text: finds its delimiter and header, then checks each row's cells against them."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import Indices, is_filled, matches
from voxparity.readers.decoding import HEAD_BYTES, read_blocks
from voxparity.readers.inputs import InputFile
from voxparity.readers.tables.header import HEAD_ROWS, Header, find_header, no_header_error
from voxparity.readers.tables.names import meaning_of
from voxparity.readers.tables.quoting import could_be_separate_rows, judge_quotes
from voxparity.readers.tables.rows import Cells, read_rows
from voxparity.readers.tables.splitting import Block, QuoteError, split_blocks

_DELIMITERS = "\t;,|"
_ALWAYS_QUOTING = ";,"
# A row without one of these has more likely lost a cell on the way than had blank ones trimmed.
_NEVER_TRIMMED = ("id", "speaker", "start", "end", "words", "errors", "reference")


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: Header
    has_quoted_header: bool


def find_layout(file: InputFile, head: str) -> Layout | None:
    lines = head[:HEAD_BYTES].split("\n")[:HEAD_ROWS]
    best = None
    for delimiter in _DELIMITERS:
        if delimiter not in head and (best or delimiter != ","):
            continue
        if (header := find_header(_split_lines(lines, delimiter), file)) and (
            not best or header.known > best.header.known
        ):
            best = Layout(delimiter, header, bool(header.body_row) and '"' in lines[header.body_row - 1])
    return best


def _split_lines(lines: list[str], delimiter: str) -> list[list[str]]:
    return [
        next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if '"' in line
        else line.split(delimiter)
        for line in lines
    ]


def read_delimited(
    file: InputFile, findings: list[Finding], is_rarely_quoted: bool = False
) -> Iterator[pa.Table]:
    texts = read_blocks(file)
    _, first = next(texts, (1, b""))
    if not first.strip():
        return
    if not (layout := find_layout(file, first[:HEAD_BYTES].decode(errors="ignore"))):
        raise no_header_error(file)
    body_row = layout.header.body_row
    *above, body = first.split(b"\n", body_row)
    if titles := [line for line in above[:-1] if line.strip(b' \t;,|"') and not line.startswith(b"sep=")]:
        findings.append(
            file.finding("info", "title_rows", "Rows above the header were skipped.", len(titles), 1)
        )
    is_quoting = _is_quoting(file, layout, findings, is_rarely_quoted)
    blocks = split_blocks(chain([(body_row + 1, body)] if body else [], texts), layout.delimiter, is_quoting)
    batches = (_cells(block, layout, file, findings) for block in blocks)
    # Semicolons are what spreadsheets use where the comma is the decimal mark.
    usual_decimal = "," if layout.delimiter == ";" else ""
    try:
        yield from read_rows(layout.header.names, batches, file, findings, body_row or None, usual_decimal)
    except QuoteError as error:
        remedy = (
            "Close it and double the quotes inside it, or set `quotes: text` if quotes never enclose cells"
        )
        raise file.error(error.cause, remedy, error.line) from None


def _is_quoting(file: InputFile, layout: Layout, findings: list[Finding], is_rarely_quoted: bool) -> bool:
    if file.source.quotes:
        return file.source.quotes == "quoting"
    if layout.delimiter in _ALWAYS_QUOTING or layout.has_quoted_header:
        return True
    if not any(b'"' in text for _, text in read_blocks(file)):
        return False
    verdict = judge_quotes(split_blocks(read_blocks(file), layout.delimiter, is_quoting=True))
    if verdict == "probably quoting":
        if is_rarely_quoted:
            return False
        message = (
            "Double quotes around cells with commas were read as quoting; set `quotes: text` to keep them."
        )
        findings.append(file.finding("info", "quotes_removed", message))
    return verdict != "text"


def _cells(block: Block, layout: Layout, file: InputFile, findings: list[Finding]) -> Cells:
    names = layout.header.names
    if not file.source.quotes and could_be_separate_rows(block, len(names)):
        position = block.marks[block.line_ends[block.is_enclosed[block.line_ends].argmax()]]
        cause = "A double quote either opens a cell of several lines or is part of the text"
        raise file.error(cause, "Set `quotes` to quoting or text", block.line_at(position))
    cells = Cells(block.lines, [block.column(position) for position in range(len(names))])
    if (block.widths != len(names)).any() or not names[-1].strip():
        _check_long_rows(block, layout, file)
        _check_short_rows(block, cells, names, file, findings)
    return cells


def _check_long_rows(block: Block, layout: Layout, file: InputFile) -> None:
    width = len(layout.header.names)
    if len(rows := block.rows_filled_beyond(width)):
        raise file.error(
            f"The row has {block.widths[rows[0]]} cells but the header has {width}",
            f"Put double quotes around cells that contain {layout.delimiter!r}, or name every column",
            block.lines[rows[0]],
        )


def _check_short_rows(
    block: Block, cells: Cells, names: list[str], file: InputFile, findings: list[Finding]
) -> None:
    width = max(position for position, name in enumerate(names) if name.strip()) + 1
    rows: Indices = np.flatnonzero(block.widths < width)
    is_blank = np.ones(len(rows), bool)
    for column in cells.columns if len(rows) else []:
        is_blank &= ~is_filled(pc.utf8_trim_whitespace(column.take(rows)))
    rows = rows[~is_blank]
    if not len(rows):
        return
    needed = [
        position + 1 for position, name in enumerate(names) if (meaning_of(name) or [""])[0] in _NEVER_TRIMMED
    ]
    is_bad = block.widths[rows] < max([*needed, 2])
    if width == 2:
        is_bad = matches(cells.columns[0].take(rows), r"\S\s+\S")
    if is_bad.any():
        row = rows[is_bad.argmax()]
        raise file.error(
            f"The row has {block.widths[row]} of the header's {width} cells",
            "Add the missing cells, and put double quotes around any cell that contains a line break",
            block.lines[row],
        )
    message = "Rows end before the last columns, which were read as blank."
    findings.append(file.finding("warning", "short_rows", message, len(rows), block.lines[rows[0]]))

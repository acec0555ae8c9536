"""Reads delimited text: finds its delimiter and header, then checks each row's cells against them."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers import limits
from voxparity.readers.ahead import one_ahead
from voxparity.readers.decoding import HEAD_BYTES, read_blocks
from voxparity.readers.inputs import InputFile
from voxparity.readers.tables.header import HEAD_ROWS, Header, find_header, no_header_error, report_titles
from voxparity.readers.tables.quoting import check_spanning_cells, judge_quotes
from voxparity.readers.tables.rows import Cells, read_rows
from voxparity.readers.tables.splitting import Block, QuoteError, split_blocks
from voxparity.readers.tables.widths import check_widths

_DELIMITERS = "\t;,|"
_ALWAYS_QUOTING = ";,"


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: Header
    has_quoted_header: bool


def find_layout(file: InputFile, head: str) -> Layout | None:
    """The delimiter is the one that gives the most known names, unless tabs give ids and texts."""
    lines = head[:HEAD_BYTES].split("\n")[:HEAD_ROWS]
    best = None
    for delimiter in _DELIMITERS:
        if delimiter not in head and (best or delimiter != ","):
            continue
        header = find_header(list(_head_rows(lines, delimiter)), file)
        if header and (not best or header.known > best.header.known):
            best = Layout(delimiter, header, header.line is not None and '"' in lines[header.line - 1])
            if header.line is None and delimiter == "\t":
                break
    return best


def _head_rows(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    """A row for each line. A heading that wraps puts its row on its last line, and leaves the others empty."""
    number = 0
    while number < len(lines):
        row, span = lines[number].split(delimiter), 1
        if '"' in lines[number]:
            rest = (f"{line}\n" for line in lines[number:])
            reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                row, span = next(reader), reader.line_num
        yield from [*[[]] * (span - 1), row]
        number += span


def read_delimited(
    file: InputFile, findings: list[Finding], is_rarely_quoted: bool = False
) -> Iterator[pa.Table]:
    texts = read_blocks(file)
    _, first = next(texts, (1, b""))
    if not first.strip() and not any(text.strip() for _, text in texts):
        return
    if not (layout := find_layout(file, first[:HEAD_BYTES].decode(errors="ignore"))):
        raise no_header_error(file)
    header = layout.header
    *above, body = first.split(b"\n", header.body_row)
    titles = [line for line in above[: (header.line or 1) - 1] if line.strip(b' \t;,|"')]
    report_titles(sum(not line.startswith(b"sep=") for line in titles), file, findings)
    is_quoting = _is_quoting(file, layout, findings, is_rarely_quoted)
    blocks = split_blocks(
        chain([(header.body_row + 1, body)] if body else [], texts), layout.delimiter, is_quoting
    )
    batches = (_cells(block, layout, file, findings) for block in one_ahead(blocks))
    # Semicolons are what spreadsheets use where the comma is the decimal mark.
    usual_decimal = "," if layout.delimiter == ";" else ""
    try:
        yield from read_rows(header.names, batches, file, findings, header.line, usual_decimal)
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
    if block.quotes and not file.source.quotes:
        check_spanning_cells(block, len(names), file, findings)
    limits.check_column_count(file, len(names), layout.header.line)
    cells = Cells(block.lines, [block.column(position) for position in range(len(names))])
    if (block.widths != len(names)).any():
        check_widths(block, cells, names, layout.delimiter, file, findings)
    return cells

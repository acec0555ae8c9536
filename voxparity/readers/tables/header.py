"""Finds a table's header among its first rows, below any title."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import zip_longest

from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers.inputs import InputFile
from voxparity.readers.tables.names import UnknownTableError, count_known, with_unit

HEAD_ROWS = 50

_ID = re.compile(r"(?=.*[\d_/])[\w./\\@#+:-]+|\S.*\.(wav|mp3|flac)")
_UNIT = re.compile(
    r"[(\[]?(s|secs?|seconde?s|ms|msec|milliseconds|min|minutes|(h+:)?mm:ss\S*|count|%|-+|–|)[)\]]?"
)


@dataclass(frozen=True)
class Header:
    names: list[str]
    line: int | None
    body_row: int  # How many rows lie above the data.
    known: int  # How many of the names mean something to us; 0 where the table has no header row.


def looks_like_id(token: str) -> bool:
    unmarked = token if token.isascii() else "".join(c for c in token if unicodedata.category(c)[0] != "M")
    return _ID.fullmatch(unmarked.strip()) is not None


def find_header(rows: list[list[str]], file: InputFile) -> Header | None:
    filled = [(number, row) for number, row in enumerate(rows) if any(cell.strip() for cell in row)]
    if file.source.header:
        fits = any(len(row) == len(file.source.header) for _, row in filled)
        return Header(file.source.header, None, 0, 0) if fits else None
    if not filled:
        return None
    if file.purpose != "metadata" and _are_ids_and_texts([row for _, row in filled], file):
        return Header(["id", "text"], None, 0, 0)
    if (index := _header_index([row for _, row in filled], file)) is None:
        return None
    number, names = filled[index]
    names = names[: max(place for place, name in enumerate(names, 1) if name.strip())]
    known = count_known(names, file)
    below = rows[number + 1] if number + 1 < len(rows) else []
    if any(below) and all(_UNIT.fullmatch(cell.strip()) for cell in below):
        names = [
            with_unit(name, unit) for name, unit in zip_longest(names, below[: len(names)], fillvalue="")
        ]
        return Header(names, number + 1, number + 2, known)
    return Header(names, number + 1, number + 1, known)


def _are_ids_and_texts(rows: list[list[str]], file: InputFile) -> bool:
    first = rows[0][0]
    # `utt_key` looks like an id, but is a heading.
    is_heading = count_known([first], file) or not re.search(r"[\d./]", first)
    is_keyed = all(looks_like_id(row[0]) and not any(row[2:]) for row in rows)
    return is_keyed and not is_heading and max(map(len, rows)) >= 2


def _header_index(rows: list[list[str]], file: InputFile) -> int | None:
    """The first row with two known names or, failing that, the first of several cells if it has one."""
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    for index, row in enumerate(rows):
        if (count := count_known(row, file)) >= 2:
            # A row of group headings above the header may hold a known word or two.
            below = index + 1
            is_above = (
                below < len(rows) and widths[below] > widths[index] and count_known(rows[below], file) > count
            )
            return below if is_above else index
    index = next(index for index, width in enumerate(widths) if width >= min(2, max(widths)))
    return index if count_known(rows[index], file) else None


def no_header_error(file: InputFile) -> InputError:
    if file.source.header:
        cause = f"No row has the {len(file.source.header)} cells that the `header` setting names"
        return file.error(cause, "Give one name for each column", 1)
    return UnknownTableError(
        "No header row names a known column, such as id, speaker, gender or text",
        "Map the file's names with `columns`, or list the columns of a table without a header under `header`",
        file.path,
        1,
    )


def report_titles(count: int, file: InputFile, findings: list[Finding]) -> None:
    if count:
        findings.append(file.finding("info", "title_rows", "Rows above the header were skipped.", count, 1))

"""Finds a table's header among its first rows, below any title."""

import re
from dataclasses import dataclass

from voxparity.readers.inputs import InputFile
from voxparity.readers.tables.names import count_known

HEAD_ROWS = 50


@dataclass(frozen=True)
class Header:
    names: list[str]
    body_row: int  # Where the data starts, counting the given rows from 0.
    known: int  # How many of the names mean something to us; 0 where the table has no header row.


def looks_like_id(token: str) -> bool:
    return re.fullmatch(r"(?=.*[\d_/])[\w./\\@#+:-]+|\S.*\.(wav|mp3|flac)", token.strip()) is not None


def find_header(rows: list[list[str]], file: InputFile) -> Header | None:
    filled = [(number, row) for number, row in enumerate(rows) if any(cell.strip() for cell in row)]
    widths = [sum(bool(cell.strip()) for cell in row) for _, row in filled]
    if file.source.header:
        fits = any(len(row) == len(file.source.header) for _, row in filled)
        return Header(file.source.header, 0, 0) if fits else None
    counts = [count_known(row, file) for _, row in filled]
    if max(counts, default=0) >= 2:
        # A row of group headings above the header may hold a known word or two.
        first = next(index for index, count in enumerate(counts) if count >= 2)
        below = first + 1
        is_above = below < len(filled) and counts[below] > counts[first] and widths[below] > widths[first]
        number, row = filled[below if is_above else first]
        return Header(row, number + 1, count_known(row, file))
    is_keyed = all(looks_like_id(row[0]) and not any(row[2:]) for _, row in filled)
    if filled and is_keyed and max(widths) == 2 and not count_known(filled[0][1][:1], file):
        return Header(["id", "text"], 0, 0)
    widest = next((index for index, width in enumerate(widths) if width >= min(2, max(widths))), None)
    if widest is not None and counts[widest]:
        return Header(filled[widest][1], filled[widest][0] + 1, 1)
    return None


def no_header_error(file: InputFile) -> Exception:
    if file.source.header:
        cause = f"No row has the {len(file.source.header)} cells that the `header` setting names"
        return file.error(cause, "Give one name for each column", 1)
    return file.error(
        "No header row names a known column, such as id, speaker, gender or text",
        "Map the file's names with `columns`, or list the columns of a table without a header under `header`",
        1,
    )

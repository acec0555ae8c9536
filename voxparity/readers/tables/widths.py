"""Rows with more or fewer cells than the header: an error wherever cells may have shifted."""

import numpy as np

from voxparity.findings import Finding
from voxparity.readers.arrays import Indices, matches
from voxparity.readers.cells.conversion import TEXTS
from voxparity.readers.inputs import InputFile
from voxparity.readers.tables.names import our_name
from voxparity.readers.tables.rows import Cells, blank_rows
from voxparity.readers.tables.splitting import Block

# Editors trim the tabs before blank last cells, but these are too rarely blank for that to be the cause.
_NEVER_TRIMMED = ("id", "speaker", "start", "end", "words", "errors", "reference")


def check_widths(
    block: Block, cells: Cells, names: list[str], delimiter: str, file: InputFile, findings: list[Finding]
) -> None:
    width = len(names)
    meanings = [our_name(name, file) for name in names]
    every_row = np.arange(len(block.widths))
    rows = np.setdiff1d(every_row, blank_rows(cells.columns, every_row), assume_unique=True)
    long = block.rows_filled_beyond(width)
    if delimiter != "\t" and set(meanings[:-1]) & set(TEXTS) and len(np.unique(block.widths[rows])) > 1:
        # A delimiter inside a text pushes a blank last cell off the end.
        long = np.union1d(long, rows[block.widths[rows] > width])
    if len(long):
        raise file.error(
            f"The row has {block.widths[long[0]]} cells but the header names {width}",
            f"Put double quotes around cells that contain {delimiter!r}, or name every column",
            block.lines[long[0]],
        )
    short = rows[block.widths[rows] < width]
    if len(short):
        _check_short(short, block, cells, meanings, delimiter, file)
        message = "Rows end before the last columns, which were read as blank."
        findings.append(file.finding("warning", "short_rows", message, len(short), block.lines[short[0]]))


def _check_short(
    rows: Indices, block: Block, cells: Cells, meanings: list[str | None], delimiter: str, file: InputFile
) -> None:
    needed = [
        position
        for position, meaning in enumerate(meanings, 1)
        if meaning in _NEVER_TRIMMED or (meaning and delimiter != "\t")
    ]
    is_bad = block.widths[rows] < max([*needed, 2])
    if len(meanings) == 2 and delimiter == "\t":
        # A bare id is an empty text.
        is_bad = matches(cells.columns[0].take(rows), r"\S\s+\S")
    if is_bad.any():
        row = rows[is_bad.argmax()]
        raise file.error(
            f"The row has {block.widths[row]} of the header's {len(meanings)} cells",
            "Add the missing cells or remove the row, and put double quotes around any cell of several lines",
            block.lines[row],
        )

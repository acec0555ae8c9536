"""Whether a delimited table's double quotes enclose cells or belong to the text."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from voxparity.findings import Finding
from voxparity.readers.inputs import InputFile
from voxparity.readers.tables.splitting import Block, QuoteError, has_doubled_quote

Verdict = Literal["quoting", "probably quoting", "text"]


def check_spanning_cells(block: Block, width: int, file: InputFile, findings: list[Finding]) -> None:
    """Two bare quotes on different rows read as one quoted cell, whose later lines each look like a row."""
    is_continued = block.is_enclosed[block.line_ends][:-1] & (block.marks[block.line_ends[1:]] < block.size)
    if width < 2 or not is_continued.any():
        return
    ends = block.marks[block.line_ends]
    is_row = np.diff(block.line_ends, prepend=-1) == width
    if (is_swallowed := is_continued & is_row[1:]).any():
        line = block.line_at(ends[is_swallowed.argmax()])
        if (is_row | (np.diff(ends, prepend=-1) == 1)).all():
            cause = "A double quote either opens a cell of several lines or is part of the text"
            raise file.error(cause, "Set `quotes` to quoting or text", line)
        message = "Lines inside quoted cells look like rows; if they are, mend the quotes around them."
        findings.append(file.finding("warning", "rows_inside_quotes", message, is_swallowed.sum(), line))


def judge_quotes(blocks: Iterable[Block]) -> Verdict:
    """Judge a whole tab- or pipe-separated file, which programs write both ways.

    A writer that quotes leaves no bare quote in any cell, and quotes only for a reason or by column.
    """
    is_certain, is_plausible = False, True
    try:
        for block in blocks:
            if not (quotes := block.quotes):
                continue
            if quotes.is_stray.any() or _swallows_cells(block):
                return "text"
            opening = quotes.starts[quotes.is_opening & (quotes.starts < block.size)]
            closing = quotes.starts[quotes.is_closing & (quotes.starts < block.size)]
            is_certain |= bool(
                has_doubled_quote(quotes).any() or block.is_enclosed.any() or (opening == closing).any()
            )
            text = np.frombuffer(block.data, np.uint8)
            # Spreadsheets quote cells that hold a comma or a semicolon, whatever the delimiter.
            reasons = np.flatnonzero((text == ord(",")) | (text == ord(";")))
            is_plausible &= bool(
                (np.searchsorted(reasons, opening) < np.searchsorted(reasons, closing)).all()
            )
            quoted_first_cells = int((text[opening - 1] == ord("\n")).sum())
            is_certain |= quoted_first_cells >= max(len(block.lines) - 1, 2)
    except QuoteError:
        return "text"
    return "quoting" if is_certain else "probably quoting" if is_plausible else "text"


def _swallows_cells(block: Block) -> bool:
    """Whether one quoted cell holds both a line break and a delimiter."""
    is_line_end = np.zeros(len(block.marks), bool)
    is_line_end[block.line_ends] = True
    is_same_cell = block.is_enclosed[1:] & block.is_enclosed[:-1]
    return bool((is_same_cell & (is_line_end[1:] != is_line_end[:-1])).any())

"""Whether a delimited table's double quotes enclose cells or belong to the text."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from voxparity.readers.tables.splitting import Block, QuoteError, has_doubled_quote

Verdict = Literal["quoting", "probably quoting", "text"]


def could_be_separate_rows(block: Block, width: int) -> bool:
    """Whether a quoted cell spans lines although every line has the cells of a whole row."""
    if not block.is_enclosed[block.line_ends].any():
        return False
    widths = np.diff(block.line_ends, prepend=-1)
    is_blank = np.diff(block.marks[block.line_ends], prepend=-1) == 1
    return width > 1 and bool((widths[~is_blank] == width).all())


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
            is_certain |= len(opening) >= len(block.lines) > 1 and bool(
                (text[opening - 1] == ord("\n")).any()
            )
    except QuoteError:
        return "text"
    return "quoting" if is_certain else "probably quoting" if is_plausible else "text"


def _swallows_cells(block: Block) -> bool:
    """Whether one quoted cell holds both a line break and a delimiter."""
    is_line_end = np.zeros(len(block.marks), bool)
    is_line_end[block.line_ends] = True
    is_same_cell = block.is_enclosed[1:] & block.is_enclosed[:-1]
    return bool((is_same_cell & (is_line_end[1:] != is_line_end[:-1])).any())

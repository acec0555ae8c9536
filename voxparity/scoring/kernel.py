"""The dynamic programme behind `lattice`, compiled by Numba.

Every token is a state, and state 0 comes before the first. A word follows one earlier state. The marks of an
alternation join two, at no cost. Cell (a, b) is the least cost of reaching reference state a and hypothesis
state b. Only a block of rows is held at once: the way back computes each block again from its first row.

Numba's cache notices changes to this file only: edit it too when an imported constant changes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from voxparity.scoring.operations import MATCHED, SKIPPED, SUBSTITUTED, UNPAIRED
from voxparity.text.marks import BAR_CODE, CLOSE_CODE, NOTHING_CODE, OPEN_CODE

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

BLOCK_ROWS = 256
HYPHEN = ord("-")


class Lattice(NamedTuple):
    """`letters` is the vocabulary in UTF-8, cut by `letter_offsets`. Other arrays have an item a token."""

    codes: Array
    links: Array  # How far back its two earlier states are; a word has the same one twice.
    depths: Array
    gap_costs: Array
    is_optional: Array
    is_fragment: Array
    matches_in_part: Array
    letters: Array
    letter_offsets: Array
    match_cost: Any
    substitution_cost: Any


def compiled(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(function, nogil=True, cache=True))
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return cast(Function, numba.njit(function, nogil=True))


@compiled
def link(codes: Array, depths: Array) -> Array:
    """A branch starts from its opening mark, and the mark that ends it joins it to the branches before."""
    links = np.empty((len(codes), 2), np.int32)
    opening = np.empty(len(codes) + 1, np.int32)
    last_bar = np.empty(len(codes) + 1, np.int32)
    previous = -1
    for token in range(len(codes)):
        code = codes[token]
        depth = depths[token] + (code == CLOSE_CODE)
        links[token, 0] = links[token, 1] = token - previous
        previous = token
        if code == OPEN_CODE:
            opening[depth], last_bar[depth] = token, -1
        elif code <= CLOSE_CODE and last_bar[depth] >= 0:
            links[token, 0] = token - last_bar[depth]
        if code == BAR_CODE:
            last_bar[depth], previous = token, opening[depth]
    return links


@compiled
def _completes(letters: Array, offsets: Array, fragment: int, word: int) -> bool:
    """Whether a word ends as `-ing` does, or starts as `bon-` does."""
    length = offsets[fragment + 1] - offsets[fragment] - 1
    if offsets[word + 1] - offsets[word] < length:
        return False
    is_ending = letters[offsets[fragment]] == HYPHEN
    part = offsets[fragment] + is_ending
    whole = offsets[word + 1] - length if is_ending else offsets[word]
    same = 0
    while same < length and letters[part + same] == letters[whole + same]:
        same += 1
    return bool(same == length)


@compiled
def _matches_in_part(lattice: Lattice, said: int, heard: int) -> bool:
    fragment, word = (said, heard) if lattice.is_fragment[said] else (heard, said)
    return _completes(lattice.letters, lattice.letter_offsets, lattice.codes[fragment], lattice.codes[word])


@compiled
def _is_same(code: int, heard_code: int) -> bool:
    return code == heard_code and code != NOTHING_CODE


@compiled
def _fill(lattice: Lattice, table: Array, start: int, end: int, heard_start: int, width: int) -> None:
    """From row 0, compute a row for each reference token from `start` to `end`."""
    codes, links, gap_costs, in_part = (
        lattice.codes,
        lattice.links,
        lattice.gap_costs,
        lattice.matches_in_part,
    )
    heard_codes, heard_links = codes[heard_start:], links[heard_start:]
    heard_gap_costs, heard_in_part = gap_costs[heard_start:], in_part[heard_start:]
    for said in range(start, end):
        a = said - start + 1
        above, code, gap_cost = a - links[said, 0], codes[said], gap_costs[said]
        if code <= CLOSE_CODE:
            for b in range(width + 1):
                table[a, b] = min(table[above, b], table[a - links[said, 1], b])
            continue
        table[a, 0] = cost = table[above, 0] + gap_cost
        for heard in range(width):
            b, left = heard + 1, heard
            if heard_links[heard, 0] != 1:
                left = b - heard_links[heard, 0]
                cost = table[a, left]
            if heard_codes[heard] <= CLOSE_CODE:
                cost = min(cost, table[a, b - heard_links[heard, 1]])
            else:
                is_match = _is_same(code, heard_codes[heard])
                if in_part[said] or heard_in_part[heard]:
                    is_match = _matches_in_part(lattice, said, heard_start + heard)
                paired = table[above, left] + (lattice.match_cost if is_match else lattice.substitution_cost)
                cost = min(min(paired, table[above, b] + gap_cost), cost + heard_gap_costs[heard])
            table[a, b] = cost


@compiled
def _fill_margin(lattice: Lattice, row: Array, heard_start: int) -> None:
    """The row of reference state 0, where only insertions lead."""
    row[0] = 0
    for b in range(1, len(row)):
        heard = heard_start + b - 1
        row[b] = min(row[b - lattice.links[heard, 0]], row[b - lattice.links[heard, 1]])
        if lattice.codes[heard] > CLOSE_CODE:
            row[b] += lattice.gap_costs[heard]


@compiled
def _trace(
    lattice: Lattice, table: Array, start: int, end: int, heard_start: int, b: int, operations: Array
) -> int:
    """Walk back to the block's row 0, and return the column reached.

    Ties go as in sclite: to the earlier branch, and to a pair, then an insertion, then a deletion.
    """
    codes, links = lattice.codes, lattice.links
    a = end - start
    while a > 0:
        said, heard = start + a - 1, heard_start + b - 1
        cost, above = table[a, b], a - links[said, 0]
        if codes[said] <= CLOSE_CODE:
            a = above if table[above, b] == cost else a - links[said, 1]
            continue
        if b > 0:
            left = b - links[heard, 0]
            if codes[heard] <= CLOSE_CODE:
                b = left if table[a, left] == cost else b - links[heard, 1]
                continue
            is_match = _is_same(codes[said], codes[heard])
            if lattice.matches_in_part[said] or lattice.matches_in_part[heard]:
                is_match = _matches_in_part(lattice, said, heard)
            if table[above, left] + (lattice.match_cost if is_match else lattice.substitution_cost) == cost:
                operations[said] = operations[heard] = MATCHED if is_match else SUBSTITUTED
                a, b = above, left
                continue
            if table[a, left] + lattice.gap_costs[heard] == cost:
                _leave_unpaired(lattice, heard, operations)
                b = left
                continue
        _leave_unpaired(lattice, said, operations)
        a = above
    return b


@compiled
def _trace_margin(lattice: Lattice, row: Array, heard_start: int, b: int, operations: Array) -> None:
    while b > 0:
        heard = heard_start + b - 1
        _leave_unpaired(lattice, heard, operations)
        first, second = b - lattice.links[heard, 0], b - lattice.links[heard, 1]
        b = first if row[first] <= row[second] else second


@compiled
def _leave_unpaired(lattice: Lattice, token: int, operations: Array) -> None:
    if lattice.codes[token] > NOTHING_CODE:
        operations[token] = SKIPPED if lattice.is_optional[token] else UNPAIRED


@compiled
def _blocks(depths: Array, start: int, end: int) -> tuple[Array, int, int]:
    """Cut a reference outside its alternations. Returns edges, how many blocks, and the tallest's rows."""
    edges = np.empty((end - start) // BLOCK_ROWS + 2, np.int64)
    edges[0], count, height = start, 0, 0
    for token in range(start + 1, end + 1):
        rows = token - edges[count]
        if token == end or (rows >= BLOCK_ROWS and depths[token - 1] == 0):
            count += 1
            edges[count], height = token, max(height, rows)
    return edges, count, height


@compiled
def align_spans(lattice: Lattice, bounds: Array, operations: Array) -> None:
    for span in range(len(bounds)):
        heard_start = bounds[span, 2]
        b = bounds[span, 3] - heard_start
        edges, count, height = _blocks(lattice.depths, bounds[span, 0], bounds[span, 1])
        table = np.empty((height + 1, b + 1), lattice.gap_costs.dtype)
        first_rows = np.empty((count + 1, b + 1), lattice.gap_costs.dtype)
        _fill_margin(lattice, first_rows[0], heard_start)
        for block in range(count - 1):
            _copy(first_rows[block], table[0])
            _fill(lattice, table, edges[block], edges[block + 1], heard_start, b)
            _copy(table[edges[block + 1] - edges[block]], first_rows[block + 1])
        for block in range(count - 1, -1, -1):
            _copy(first_rows[block], table[0])
            _fill(lattice, table, edges[block], edges[block + 1], heard_start, b)
            b = _trace(lattice, table, edges[block], edges[block + 1], heard_start, b, operations)
        _trace_margin(lattice, first_rows[0], heard_start, b, operations)


@compiled
def _copy(source: Array, target: Array) -> None:
    """Slice assignment would take seconds longer to compile."""
    for position in range(len(source)):
        target[position] = source[position]

"""Weighted alignment of texts with alternations and optional words, and of every text in sclite mode."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxparity.scoring.batch import Batch, Spans
from voxparity.text.marks import CLOSE_CODE, NOTHING_CODE, OPEN_CODE
from voxparity.text.rules import matches
from voxparity.text.words import Integers, Mask, utf8_of

# The costs of a whole alternation are held at once.
MAX_ALTERNATION_WORDS = 2_000


class Costs(NamedTuple):
    match: float
    substitution: float
    unpaired: float
    skipped: float
    nothing: float
    precision: type[np.floating[Any]]


# sclite adds in single precision, and how the thousandths round decides some of its ties.
SCLITE_COSTS = Costs(0, 4, 3, 2, 0.001, np.float32)
# The fewest errors, then the most matches, then the fewest substitutions: exact up to 2**17 words.
LEVENSHTEIN_COSTS = Costs(-(2**17), 2**35 + 1, 2**35, 0, 0, np.float64)


def align_lattices(batch: Batch, spans: Spans, operations: NDArray[np.int8]) -> None:
    """Write the operation of every word on the cheapest path through each span."""
    from voxparity.scoring import kernel

    costs = SCLITE_COSTS if batch.as_sclite else LEVENSHTEIN_COSTS
    codes = np.array(batch.words.codes)
    gap_costs = np.full(len(codes), costs.unpaired, costs.precision)
    gap_costs[batch.is_optional] = costs.skipped
    gap_costs[codes == NOTHING_CODE] = costs.nothing
    depths = _depths(batch)
    links = kernel.link(codes, depths)
    letters, letter_offsets = utf8_of(batch.words.vocabulary)
    is_fragment, matches_in_part = _fragments(batch)
    lattice = kernel.Lattice(
        codes=codes,
        links=links,
        depths=depths,
        gap_costs=gap_costs,
        is_optional=batch.is_optional,
        is_fragment=is_fragment,
        matches_in_part=matches_in_part,
        letters=np.array(letters),
        letter_offsets=letter_offsets,
        match_cost=costs.precision(costs.match),
        substitution_cost=costs.precision(costs.substitution),
    )
    kernel.align_spans(lattice, np.ascontiguousarray(spans.bounds, np.int64), operations)


def _fragments(batch: Batch) -> tuple[Mask, Mask]:
    """Which words are fragments, and which make sclite compare a pair by its fragment: `(-ing)` does not."""
    lacks_start, lacks_end = (
        matches(batch.words.vocabulary, pattern).to_numpy(zero_copy_only=False)[batch.words.codes]
        & batch.as_sclite
        for pattern in ("^-.", ".-$")
    )
    return lacks_start | lacks_end, (lacks_start & ~batch.is_optional) | lacks_end


def _depths(batch: Batch) -> Integers:
    """How many alternations are open after each word."""
    opens, closes = batch.words.codes == OPEN_CODE, batch.words.codes == CLOSE_CODE
    depths = np.cumsum(opens.view(np.int8) - closes.view(np.int8), dtype=np.int32)
    starts, ends = np.flatnonzero(opens & (depths == 1)), np.flatnonzero(closes & (depths == 0))
    if len(too_long := starts[ends - starts > MAX_ALTERNATION_WORDS]):
        raise batch.refuse(
            int(batch.words.text_numbers()[too_long[0]]) % len(batch),
            f"An alternation is longer than the limit of {MAX_ALTERNATION_WORDS:,} words or characters",
            "Check its braces, or split it into several",
        )
    return depths

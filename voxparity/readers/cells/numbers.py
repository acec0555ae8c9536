"""Times and counts as people write them: 12.5, 12,5, 1 234,5, 00:01:02.5."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.readers.arrays import EMPTY, NULL, as_mask, matches
from voxparity.readers.cells.errors import CellError
from voxparity.readers.cells.labels import NOT_GIVEN, tidy_all, without

MAX_NUMBER = 2**31 - 1

_CLOCK = r"^(?:(?P<hours>\d+):)?(?P<minutes>\d+):(?P<seconds>[0-5]?\d(?:[.,]\d+)?)$"
_SPACED_THOUSANDS = r"^[+-]?\d{1,3}([ '’]\d{3})+([.,]\d+)?$"
_EITHER_MARK = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"


def _number_pattern(decimal: str) -> str:
    point, group = (r"\.", ",") if decimal == "." else (",", r"\.")
    return rf"^[+-]?((\d+|[1-9]\d{{0,2}}({group}\d{{3}})+)({point}\d*)?|{point}\d+)(e[+-]?\d+)?$"


class NumberReader:
    """Reads one file's numbers, learning its decimal mark from those that can be read only one way."""

    def __init__(self, decimal: str | None) -> None:
        self._stated = decimal
        self._seen: set[str] = set()
        self._usual = ""

    def observe(self, columns: list[pa.Array], usual: str) -> None:
        """Note the marks in all columns, so that one can settle another. `usual` holds where none does."""
        self._usual = usual
        for cells in columns:
            for mark, other in ((".", ","), (",", ".")):
                if mark not in self._seen and pc.match_substring(cells, mark).true_count:
                    bare = _bare(tidy_all(cells))
                    if (matches(bare, _number_pattern(mark)) & ~matches(bare, _number_pattern(other))).any():
                        self._seen.add(mark)

    def read_plain(self, cells: pa.Array) -> pa.Array | None:
        """The quick way, for typed columns and for numbers as programs write them."""
        if self._stated == "," and pa.types.is_string(cells.type):
            return None
        try:
            numbers = pc.cast(cells, pa.float64(), safe=False)
        except pa.ArrowInvalid:
            return None
        return numbers if pc.is_finite(numbers).false_count == 0 else None

    def read(self, cells: pa.Array, unit_seconds: float = 1.0) -> pa.Array:
        """`unit_seconds` scales bare numbers, but not clock times."""
        cells = without(tidy_all(cells), NOT_GIVEN)
        is_clock = matches(cells, _CLOCK)
        bare = _bare(pc.if_else(is_clock, NULL, cells))
        has_comma_mark = self._choose_marks(cells, bare)
        plain = pc.if_else(
            has_comma_mark,
            pc.replace_substring(pc.replace_substring(bare, ".", ""), ",", "."),
            pc.replace_substring(bare, ",", ""),
        )
        numbers = pc.multiply(pc.cast(plain, pa.float64()), unit_seconds)
        return pc.if_else(is_clock, _clock_seconds(cells), numbers) if is_clock.any() else numbers

    def _choose_marks(self, cells: pa.Array, bare: pa.Array) -> np.ndarray:
        fits_point, fits_comma = (matches(bare, _number_pattern(mark)) for mark in ".,")
        _refuse(
            cells,
            as_mask(bare.is_valid()) & ~fits_point & ~fits_comma,
            "is not a number",
            "Write it as 12.5 or 00:01:02.5, and check that the value is in the right column",
        )
        is_open = matches(bare, _EITHER_MARK)
        has_point = as_mask(pc.match_substring(bare, "."))
        mark = self._stated or "".join(self._seen) or ("" if has_point.any() else self._usual)
        if not self._stated:
            # 1.234 is a decimal unless the file also has decimal commas; 1,234 always needs evidence.
            is_settled = np.where(has_point, "," not in self._seen, len(mark) == 1)
            remedy = 'Set `decimal` to "." or ","'
            _refuse(cells, is_open & ~is_settled, "may have a decimal mark or a thousands separator", remedy)
        return np.where(is_open, mark == ",", ~fits_point)


def without_thousands(counts: pa.Array) -> pa.Array:
    """Beside counts such as 850, both 1,000 and 1.000 are a thousand."""
    is_grouped = matches(counts, r"^\s*[1-9]\d{0,2}([.,]\d{3})+\s*$")
    if not is_grouped.any() or not matches(counts, r"^\s*\d+\s*$").any():
        return counts
    return pc.if_else(is_grouped, pc.replace_substring_regex(counts, "[.,]", ""), counts)


def _bare(cells: pa.Array) -> pa.Array:
    """Plain digits, without a unit of seconds or spaces between thousands."""
    cells = pc.replace_substring_regex(
        pc.utf8_normalize(cells, "NFKC"), r"(\d) ?(s|secs?|seconde?s?)$", r"\1"
    )
    return pc.if_else(
        matches(cells, _SPACED_THOUSANDS), pc.replace_substring_regex(cells, "[ '’]", ""), cells
    )


def _clock_seconds(cells: pa.Array) -> pa.Array:
    seconds = pa.scalar(0.0)
    for part in pc.extract_regex(cells, _CLOCK).flatten():
        digits = pc.if_else(pc.equal(part, EMPTY), "0", pc.replace_substring(part, ",", "."))
        seconds = pc.add(pc.multiply(seconds, 60.0), pc.cast(digits, pa.float64()))
    return seconds


def _refuse(cells: pa.Array, is_bad: np.ndarray, problem: str, remedy: str) -> None:
    if is_bad.any():
        raise CellError(cells[int(is_bad.argmax())].as_py(), problem, remedy)


def parse_clock(text: str) -> float | None:
    """One time of a subtitle file: a clock time, or bare seconds."""
    if clock := re.match(_CLOCK, text, re.ASCII):
        hours, minutes, seconds = (float(part.replace(",", ".")) for part in clock.groups("0"))
        return hours * 3600 + minutes * 60 + seconds
    return float(text) if re.fullmatch(r"\d+\.\d+", text, re.ASCII) else None

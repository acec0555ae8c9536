"""Dates as people write them. The order of day and month is never guessed."""

import re
from datetime import date, datetime

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.readers.arrays import map_distinct
from voxparity.readers.cells.errors import CellError
from voxparity.slugs import slug

_TIME = r"(?:[T _,]+\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})(?:[-/._](\d\d?)(?:[-/._](\d\d?){_TIME})?|(\d\d)(\d\d){_TIME})?")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/. ](\d\d?)[-/. ](\d{{4}}|\d\d){_TIME}")
_DAY = r"(\d\d?)(?:er|st|nd|rd|th)?"
_NAMED_MONTH = re.compile(rf"(?:[a-z]+_)??(?:{_DAY}_)?([a-z]+)_(?:{_DAY}_)?(\d{{4}}|\d\d)")
_MONTH_PREFIXES = (
    "jan",
    "f[eé][bv]",
    "mar",
    "a[pv]r",
    "ma[iy]",
    "jui?n",
    "jui?l",
    "a(ug|ou)",
    "sep",
    "oct",
    "nov",
    "dec",
)


class DateReader:
    """Reads one file's dates, learning their order from those that can be read only one way."""

    def __init__(self, order: str | None) -> None:
        self._is_stated = order is not None
        self._orders = {order} if order else set()

    def read(self, cells: pa.Array) -> pa.Array:
        for text in [] if self._is_stated else pc.unique(cells.drop_null()).to_pylist():
            if parts := _YEAR_LAST.fullmatch(text):
                self._orders |= {"day_first"} if int(parts[1]) > 12 else set()
                self._orders |= {"month_first"} if int(parts[2]) > 12 else set()
        return map_distinct(cells, self._read_one, pa.date32())

    def _read_one(self, text: str) -> date:
        try:
            year, month, day = self._split(text)
            full_year = int(year) if len(year) == 4 else datetime.strptime(year, "%y").year
            return date(full_year, int(month), int(day))
        except ValueError:
            remedy = 'Write it as 2024-02-01, or leave the column out with `columns: {date: ""}`'
            raise CellError(text, "is not a date", remedy) from None

    def _split(self, text: str) -> tuple[str, str | int, str | int]:
        if parts := _YEAR_FIRST.fullmatch(text):
            return parts[1], parts[2] or parts[4] or 1, parts[3] or parts[5] or 1
        if parts := _YEAR_LAST.fullmatch(text):
            first, second, year = parts.groups()
            if len(self._orders) != 1 and int(first) != int(second):
                remedy = "Set `date_order` to day_first or month_first"
                raise CellError(text, "may have its day or its month first", remedy)
            return (year, first, second) if "month_first" in self._orders else (year, second, first)
        if parts := _NAMED_MONTH.fullmatch(slug(text)):
            for month, prefix in enumerate(_MONTH_PREFIXES, 1):
                if re.match(prefix, parts[2]):
                    return parts[4], month, parts[1] or parts[3] or 1
        raise ValueError(text)

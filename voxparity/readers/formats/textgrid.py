"""Praat TextGrids, long or short: the same strings and numbers, with or without labels between them."""

import re
from collections.abc import Iterator

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.decoding import read_head, read_text
from voxparity.readers.inputs import Format, InputFile, quoted
from voxparity.readers.lines import NUMBER
from voxparity.readers.tiers import Interval, Tier, read_tiers

_TOKEN = re.compile(rf'"(?P<text>(?:[^"]++|"")*+)"|!.*|(?<![^\s=])(?P<number>(?>{NUMBER}))(?!\S)', re.ASCII)
_REMEDY = "Save it again from Praat, as a text file"


class _Values:
    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._text = read_text(file)
        self._tokens = (token for token in _TOKEN.finditer(self._text) if token.lastgroup)
        self._position = 0
        self.line = 1

    def text(self) -> str:
        return self._next("text").replace('""', '"')

    def number(self) -> float:
        return float(self._next("number").replace(",", "."))

    def count(self) -> int:
        return int(min(self.number(), len(self._text)))

    def end(self) -> None:
        if token := next(self._tokens, None):
            line = self.line + self._text.count("\n", self._position, token.start())
            raise self._file.error("The TextGrid has more intervals or tiers than it says", _REMEDY, line)

    def _next(self, kind: str) -> str:
        if not (token := next(self._tokens, None)):
            raise self._file.error("The TextGrid ends too early", _REMEDY, self.line)
        self.line += self._text.count("\n", self._position, token.start())
        self._position = token.start()
        if token[kind] is None:
            raise self._file.error(
                f"A {kind} was expected in place of {quoted(token[0])}", _REMEDY, self.line
            )
        return token[kind]


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    if "ooTextFile" not in read_head(file)[:100]:
        raise file.error("This is not a TextGrid in Praat's long or short text form", _REMEDY, 1)
    values = _Values(file)
    _ = values.text(), values.text(), values.number(), values.number()
    tiers = [_tier(values) for _ in range(values.count())]
    values.end()
    yield read_tiers(tiers, file, findings)


def _tier(values: _Values) -> Tier:
    has_intervals, name, line = values.text() == "IntervalTier", values.text(), values.line
    _ = values.number(), values.number()
    intervals = []
    for _number in range(values.count()):
        start = values.number()
        end = values.number() if has_intervals else start
        # SPPAS writes # for silence.
        if (text := values.text()).strip() not in ("", "#") and has_intervals:
            intervals.append(Interval(start, end, text, values.line - text.count("\n")))
    return Tier(name, line, intervals)


FORMAT = Format("textgrid", (".textgrid",), ("reference",), _read, lambda _, head: "ooTextFile" in head[:100])

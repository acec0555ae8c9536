"""NIST CTM: `file channel start duration word [confidence]`."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import as_mask, columns_of, matches, strings, table_of
from voxparity.readers.inputs import Format, InputFile, quoted
from voxparity.readers.lines import NUMBER, Lines, read_lines, starts_like
from voxparity.records import Kind

_REMEDY = "Write `file channel start duration word [confidence]`, with no space inside a field"
_TAGS = {"<ALT_BEGIN>": "{", "<ALT>": "/", "<ALT_END>": "}"}
_UNPAIRED = "An alternation's <ALT_BEGIN>, <ALT> and <ALT_END> lines do not pair up"
_PAIRING_REMEDY = "Close each <ALT_BEGIN> with an <ALT_END>, around at least one timed word"
_MAX_ALTERNATION_LINES = 100_000


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    unclosed = None
    for lines in read_lines(file):
        words = _words(lines)
        if unclosed or b"<ALT" in lines.data or b"<alt" in lines.data:
            words, unclosed = _join_alternations(
                pa.concat_tables([unclosed, words]) if unclosed else words, file
            )
        words = words.append_column("kind", pa.repeat(Kind.WORD.value, len(words)))
        yield words.append_column("has_markup", pa.array(np.ones(len(words), bool)))
        if unclosed and len(unclosed) > _MAX_ALTERNATION_LINES:
            break
    if unclosed:
        raise file.error(_UNPAIRED, _PAIRING_REMEDY, unclosed["line"][0].as_py())


def _words(lines: Lines) -> pa.Table:
    lines.require((lines.widths >= 5) & (lines.widths <= 8), "The line does not have CTM's fields", _REMEDY)
    if lines.widths.max(initial=0) > 5:
        # A space in a name or a word pushes the word into the confidence's place.
        confidences = lines.field(5)
        is_valid = matches(confidences, rf"^({NUMBER}|<?NA>?|nan|-?inf|\*|)$")
        lines.require(is_valid, "The sixth field is not a confidence", _REMEDY)
    fields = ("episode", "channel", "start", "duration", "hypothesis")
    return table_of({"line": lines.numbers} | {name: lines.field(place) for place, name in enumerate(fields)})


def _join_alternations(words: pa.Table, file: InputFile) -> tuple[pa.Table, pa.Table]:
    """Make each alternation one word. Also gives the rows of one that the block leaves open."""
    columns = columns_of(words)
    upper = pc.ascii_upper(columns["hypothesis"])
    tagged = np.flatnonzero(as_mask(pc.is_in(upper, strings(_TAGS))))
    spans, depth, first = [], 0, len(words)
    for row, tag in zip(tagged.tolist(), upper.take(tagged).to_pylist(), strict=True):
        if not depth and tag != "<ALT_BEGIN>":
            raise file.error(_UNPAIRED, _PAIRING_REMEDY, columns["line"][row].as_py())
        first = first if depth else row
        depth += {"<ALT_BEGIN>": 1, "<ALT_END>": -1}.get(tag, 0)
        if not depth:
            spans.append((first, row + 1))
    end = first if depth else len(words)
    is_inside, is_chosen, texts = np.zeros(len(words), bool), np.zeros(len(words), bool), []
    for start, stop in spans:
        is_inside[start:stop] = True
    rows = iter(words.filter(is_inside).to_pylist())
    for start, stop in spans:
        text, timed = _alternation([next(rows) for _ in range(stop - start)], file)
        is_chosen[start + timed] = True
        texts.append(text)
    columns["hypothesis"] = pc.replace_with_mask(columns["hypothesis"], pa.array(is_chosen), strings(texts))
    return table_of(columns).slice(0, end).filter((is_chosen | ~is_inside)[:end]), words.slice(end)


def _alternation(rows: list[dict[str, str]], file: InputFile) -> tuple[str, int]:
    """The text, and the row that times it: sclite places an alternation by its last word's midpoint."""
    tokens: list[str] = []
    midpoints = []
    for place, row in enumerate(rows):
        token = _TAGS.get(row["hypothesis"].upper())
        if token in ("/", "}") and tokens[-1] in ("{", "/"):
            tokens.append("@")
        tokens.append(token or row["hypothesis"])
        if not token and row["start"] != "*":
            try:
                midpoints.append((float(row["start"]) + float(row["duration"]) / 2, place))
            except ValueError:
                cause = f"The times of {quoted(row['hypothesis'])} are not numbers"
                raise file.error(cause, _REMEDY, int(row["line"])) from None
    if not midpoints:
        raise file.error(_UNPAIRED, _PAIRING_REMEDY, int(rows[0]["line"]))
    return " ".join(tokens), max(midpoints)[1]


FORMAT = Format(
    "ctm",
    (".ctm", ".txt"),
    ("hypothesis",),
    _read,
    starts_like(rf"\S+\s+\w(\s+({NUMBER}|\*)){{2}}\s+\S+(\s+{NUMBER})?$"),
)

"""NIST STM: `file channel speaker start end [<labels>] words`."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import NULL, as_mask, map_distinct, matches, strings, table_of
from voxparity.readers.cells.labels import canonical
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.lines import NUMBER, Lines, read_lines, starts_like
from voxparity.readers.speakers import scope_of
from voxparity.records import Kind

_DECLARATION = re.compile(r'^;;\s*LABEL\s+"(\w)"\s+(.*)', re.MULTILINE)
_NOT_PEOPLE = {"inter_segment_gap": Kind.GAP.value, "excluded_region": Kind.IGNORED.value}
_KINDS = strings([None, Kind.IGNORED.value])


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    letters: dict[str, str | None] = {"f": "female", "m": "male"}
    for lines in read_lines(file):
        if b"LABEL" in lines.data:
            letters |= _declared_letters(lines.data.decode())
        remedy = "Write `file channel speaker start end [<labels>] words`"
        lines.require(lines.widths >= 5, "The line has fewer than STM's five fields", remedy)
        yield _segments(lines, letters)


def _segments(lines: Lines, letters: dict[str, str | None]) -> pa.Table:
    sixth, speakers = lines.field(5), lines.field(2)
    has_labels = matches(sixth, "^<.*>$") & ~matches(sixth, "^<unk>$")
    remedy = "Remove the spaces between < and >"
    lines.require(has_labels | ~matches(sixth, "^<[^>]*,"), "The labels do not end with >", remedy)
    labels = pc.if_else(has_labels, sixth, NULL)
    texts = lines.rest(5 + has_labels)
    is_ignored = matches(texts, "ignore_?time_?segment_?in_?scoring")
    kinds = pc.coalesce(
        _KINDS.take(is_ignored.astype(np.int8)),
        map_distinct(speakers, lambda speaker: _NOT_PEOPLE.get(speaker.lower(), Kind.SPEECH.value)),
    )
    is_speech = as_mask(pc.equal(kinds, Kind.SPEECH.value))
    return table_of(
        {
            "line": lines.numbers,
            "kind": kinds,
            "episode": lines.field(0),
            "channel": lines.field(1),
            "speaker": pc.if_else(is_speech, speakers, NULL),
            "speaker_scope": map_distinct(speakers, scope_of),
            "gender": pc.if_else(is_speech, map_distinct(labels, partial(_gender, letters)), NULL),
            "start": lines.field(3),
            "end": lines.field(4),
            "reference": pc.if_else(is_ignored, NULL, texts) if is_ignored.any() else texts,
            "has_markup": np.ones(len(lines), bool),
            "labels": labels,
        }
    )


def _declared_letters(text: str) -> dict[str, str | None]:
    """The header may say that F stands for Fisher, or W for women."""
    letters = {}
    for letter, description in _DECLARATION.findall(text):
        if words := re.findall(r"\w{3,}", description):
            genders = {canonical("gender", word) for word in words} & {"female", "male"}
            letters[letter.lower()] = genders.pop() if len(genders) == 1 else None
    return letters


def _gender(letters: dict[str, str | None], labels: str) -> str | None:
    words = labels[1:-1].lower().split(",")
    genders = {letters.get(word) if len(word) <= 2 else canonical("gender", word) for word in words}
    # `other` and `unknown` may belong to any category of labels.
    genders &= {"female", "male", "non_binary"}
    return genders.pop() if len(genders) == 1 else None


FORMAT = Format(
    "stm",
    (".stm", ".txt"),
    ("reference",),
    _read,
    starts_like(rf"(?!.*<NA>\s+<NA>)\S+\s+\w\s+\S+\s+{NUMBER}\s+{NUMBER}(\s|$)"),
)

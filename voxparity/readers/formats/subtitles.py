"""SRT and WebVTT: recognised cues, or a reference whose voices are its speakers."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.cells.numbers import parse_clock
from voxparity.readers.decoding import read_text
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.items import Item, table_of_items, turn
from voxparity.records import Kind

_TIMING = re.compile(r"\s*(\S+?)\s*-->\s*(\S+)")
_BROKEN_TIMING = re.compile(r"\s*\d+:\d\d[\d:,.]*\s*\S{0,3}\s*\d+:\d\d[\d:]*[,.]\d")
_MAX_TIMING = 100  # Characters.
_NOT_A_CUE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]+)?\s([^<>]*)>|\[(SPEAKER_\w+|(?i:speaker) \d+)\]:?")
_TAG = re.compile(
    r"</?(?:[biucv]|font|ruby|rt|lang|span|br)\b[^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}", re.IGNORECASE
)
_NAME = re.compile(r"\s*(?:>>|-)?\s*([^\W\d_][\w.'-]*(?: [\w.'-]+){0,2}):\s")
_REMEDY = "Give each cue a line such as `00:00:01.000 --> 00:00:02.500`, then its text"


@dataclass
class _Cue:
    line: int
    start: float
    end: float
    rows: list[str] = field(default_factory=list)


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    cues = _parse(file)
    if repeats := _drop_rolled_rows(cues):
        message = "The captions roll; lines that repeat the cue before were read once."
        findings.append(file.finding("info", "rolling_captions", message, repeats))
    if prefixes := _turn_names_into_voices(cues):
        findings.append(
            file.finding(
                "info", "speaker_prefixes", "`Name:` at the start of a cue was read as its speaker.", prefixes
            )
        )
    items: list[Item] = []
    speaker = None
    for cue in cues:
        # A name holds until the next one, but a voice tag only within its cue.
        parts = list(_voices(" ".join(cue.rows), speaker if prefixes else None))
        speaker = parts[-1][0] if parts else speaker
        if file.purpose == "reference":
            items += [turn(file, cue.line, voice, cue.start, cue.end, text) for voice, text in parts]
        elif parts:
            place = {"line": cue.line, "episode": file.episode, "start": cue.start, "end": cue.end}
            items.append(place | {"kind": Kind.CUE.value, "hypothesis": " ".join(text for _, text in parts)})
    yield table_of_items(items)


def _parse(file: InputFile) -> list[_Cue]:
    cues: list[_Cue] = []
    rows = read_text(file).split("\n")
    is_skipping, follows_blank = False, True
    for line, (row, following) in enumerate(pairwise([*rows, ""]), 1):
        is_before_timing = "-->" in following
        if "-->" in row:
            cues.append(_Cue(line, *_times(row, file, line)))
            is_skipping = False
        elif not row.strip():
            is_skipping = False
        elif is_skipping or (follows_blank and _NOT_A_CUE.match(row)):
            is_skipping = True
        elif is_before_timing and (follows_blank or row.strip().isdigit()):
            pass  # The cue's number or id.
        elif not cues or _BROKEN_TIMING.match(row[:_MAX_TIMING]):
            raise file.error("The line is neither a cue's times nor its text", _REMEDY, line)
        else:
            cues[-1].rows.append(row)
        follows_blank = not row.strip()
    return cues


def _times(row: str, file: InputFile, line: int) -> tuple[float, float]:
    timing = _TIMING.match(row[:_MAX_TIMING])
    start, end = map(parse_clock, timing.groups()) if timing else (None, None)
    if start is None or end is None:
        raise file.error("The cue's times cannot be read", _REMEDY, line)
    return start, end


def _drop_rolled_rows(cues: list[_Cue]) -> int:
    """In rolling captions, most cues start with the lines that ended the one before."""
    shown = [[_plain(row) for row in cue.rows] for cue in cues]
    overlaps = [
        max((size for size in (1, 2, 3) if before[-size:] == rows[:size] and size <= len(rows)), default=0)
        for before, rows in pairwise([[], *shown])
    ]
    adds_a_line = any(0 < size < len(rows) for size, rows in zip(overlaps, shown, strict=True))
    if not adds_a_line or 2 * sum(map(bool, overlaps)) < len(cues):
        return 0
    for cue, size in zip(cues, overlaps, strict=True):
        del cue.rows[:size]
    return sum(overlaps)


def _turn_names_into_voices(cues: list[_Cue]) -> int:
    """`Attention: ...` is speech, so names count only where the first cue has one, and another does too."""
    worded = [cue for cue in cues if cue.rows]
    names = [(cue, name) for cue in worded if (name := _NAME.match(cue.rows[0])) and _is_name(name[1])]
    if len(names) < 2 or names[0][0] is not worded[0]:
        return 0
    for cue, name in names:
        cue.rows[0] = f"<v {name[1]}>{cue.rows[0][name.end() :]}"
    return len(names)


def _is_name(text: str) -> bool:
    return not any(word[0].islower() for word in text.split())


def _voices(text: str, speaker: str | None) -> Iterator[tuple[str | None, str]]:
    before, *parts = _VOICE.split(text)
    voices = [
        html.unescape(tagged or bracketed or "")
        for tagged, bracketed in zip(parts[::3], parts[1::3], strict=True)
    ]
    for voice, words in zip([speaker, *voices], [before, *parts[2::3]], strict=True):
        if words := _plain(words):
            yield voice, words


def _plain(text: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", re.sub(r"<br ?/?>", " ", text))).split())


WEBVTT = Format(
    "vtt", (".vtt", ".txt"), ("reference", "hypothesis"), _read, lambda _, head: head.startswith("WEBVTT")
)
SRT = Format(
    "srt",
    (".srt", ".txt"),
    ("reference", "hypothesis"),
    _read,
    lambda _, head: re.match(r"\s*\d+ *\n[\d:,.]+ *-->", head) is not None,
)

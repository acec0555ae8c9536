"""What Whisper writes: the JSON of OpenAI, WhisperX, whisper.cpp and Transformers, and OpenAI's TSV."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.decoding import HEAD_BYTES, read_text
from voxparity.readers.documents import expecting, first_object, parse_json
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.items import Item, table_of_items
from voxparity.readers.tables.delimited import read_delimited
from voxparity.readers.tables.names import meaning_of
from voxparity.records import Kind

_COLUMNS = ("line", "kind", "episode", "start", "end", "hypothesis")
_LISTS = ("segments", "chunks", "transcription", "word_segments", "words")
_MIN_CUE_MILLISECONDS = 200
_DISFLUENCY = "[*]"  # whisper-timestamped's mark for a hesitation.


def _read_json(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    document, _ = parse_json(file, read_text(file))
    with expecting(file, "Whisper's JSON", "Check the file, or set its `format`", 1):
        items = [item | {"episode": file.episode} for item in _items(document) if item["hypothesis"].strip()]
    yield table_of_items(items, _COLUMNS)


def _items(document: Item) -> Iterator[Item]:
    key = next((key for key in _LISTS if isinstance(document.get(key), list) and document[key]), None)
    if key is None:
        has_lists = any(name in document for name in _LISTS)
        yield {
            "kind": Kind.UTTERANCE.value,
            "hypothesis": document.get("text", "") if has_lists else document["text"],
        }
    elif key in ("word_segments", "words"):
        yield from _words(document[key], 0.0, None)
    else:
        end = 0.0
        for segment in document[key]:
            start, stop = _times(segment)
            start = end if start is None else start
            end = start if stop is None else stop
            if segment.get("words"):
                yield from _words(segment["words"], start, end)
            else:
                yield {"kind": Kind.CUE.value, "start": start, "end": end, "hypothesis": segment["text"]}


def _times(part: Item) -> tuple[float | None, float | None]:
    if "offsets" in part:
        return part["offsets"]["from"] / 1000, part["offsets"]["to"] / 1000
    start, end = part.get("timestamp") or (part.get("start"), part.get("end"))
    return _seconds(start), _seconds(end)


def _seconds(value: Any) -> float | None:
    return None if value is None or math.isnan(float(value)) else float(value)


def _words(words: list[Item], start: float, end: float | None) -> list[Item]:
    texts = [word["word" if "word" in word else "text"] for word in words]
    # Where words carry their leading space, Whisper also cuts at punctuation: " l", "'eau".
    is_spaced = any(text.startswith(" ") for text in texts)
    items: list[Item] = []
    for text, (first, last) in zip(texts, map(_times, words), strict=True):
        joint = items[-1]["hypothesis"][-1:] + text[:1] if items else " "
        if is_spaced and " " not in joint and not joint.isalnum():
            items[-1] |= {"hypothesis": items[-1]["hypothesis"] + text, "end": last or items[-1]["end"]}
        elif text.strip() != _DISFLUENCY:
            items.append({"kind": Kind.WORD.value, "start": first, "end": last, "hypothesis": text})
    _place_untimed(items, start, end)
    return items


def _place_untimed(words: list[Item], start: float, end: float | None) -> None:
    """A run of words without times shares the time between its neighbours."""
    untimed: list[Item] = []
    for word in [*words, {"start": start if end is None else end, "end": None}]:
        if word["start"] is None:
            untimed.append(word)
            continue
        step = max(word["start"] - start, 0.0) / max(len(untimed), 1)
        for place, other in enumerate(untimed):
            other |= {"start": start + place * step, "end": start + (place + 1) * step}
        untimed = []
        start = word["end"] = word["start"] if word["end"] is None else word["end"]


def _is_json(file: InputFile, head: str) -> bool:
    if not head.lstrip().startswith("{"):
        return False
    if (document := first_object(head)) is None:
        is_long = file.path.suffix == ".gz" or file.path.stat().st_size > HEAD_BYTES
        return (is_long or file.purpose == "hypothesis") and not re.search(r"^\s*\{.*\} *\n\s*\{", head)
    is_keyed = any((meaning_of(key) or [""])[0] in ("id", "audio", "episode") for key in document)
    has_parts = any(isinstance(document.get(key), list) for key in _LISTS)
    is_alone = not re.search(r"\} *\n\s*\{", head)
    return is_alone and (has_parts or ("text" in document and not is_keyed))


def _read_tsv(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    source = file.source.model_copy(
        update={"time_unit": file.source.time_unit or "milliseconds", "quotes": "text"}
    )
    return read_delimited(replace(file, source=source), findings)


def _is_tsv(file: InputFile, head: str) -> bool:
    """Whisper's three columns, with whole milliseconds: in seconds, its cues would last for minutes."""
    header, *rows = head.strip().split("\n")
    times = [re.match(r"(\d+)\t(\d+)(\t|$)", row) for row in rows]
    lengths = [int(time[2][:12]) - int(time[1][:12]) for time in times if time]
    return (
        header == "start\tend\ttext"
        and all(times)
        and max(lengths, default=_MIN_CUE_MILLISECONDS) >= _MIN_CUE_MILLISECONDS
    )


JSON = Format("whisper", (".json",), ("hypothesis",), _read_json, _is_json)
TSV = Format("whisper_tsv", (".tsv",), ("hypothesis",), _read_tsv, _is_tsv)

"""Transcriber `.trs`, the XML of ESTER, ETAPE and REPERE."""

import re
from collections.abc import Iterator
from datetime import datetime
from xml.etree.ElementTree import Element

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.documents import expecting, line_of, parse_xml
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.items import Item, table_of_items, turn
from voxparity.records import Kind, SpeakerScope

_COLUMNS = (
    *("line", "kind", "show", "episode", "speaker", "speaker_scope", "gender", "start", "end", "reference"),
    *("speech_type", "date", "audio", "dialect", "accent"),
)
_REMEDY = "Correct it in Transcriber"


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    root = parse_xml(file, "Trans")
    speakers = _speakers(root, file)
    items = []
    for episode in root.iter("Episode"):
        shared = {
            "show": episode.get("program"),
            "date": _air_date(episode.get("air_date", "")),
            "audio": root.get("audio_filename"),
        }
        for section in episode.iter("Section"):
            is_ignored = section.get("type") == "nontrans"
            for element in [section] if is_ignored else section.iter("Turn"):
                with expecting(file, "a Transcriber turn", _REMEDY, line_of(element)):
                    items += [item | shared for item in _turn_items(element, speakers, file)]
    if silent := {speaker["speaker"] for speaker in speakers.values()} - {item["speaker"] for item in items}:
        message = "Speakers are declared but have no turn, and are not counted."
        findings.append(
            file.finding("info", "speaker_without_turns", message, len(silent), example=min(silent))
        )
    if lines := sorted({item["line"] for item in items if item["reference"] is None}):
        message = "Turns of several speakers do not say who said which words, so their text was left out."
        findings.append(file.finding("warning", "words_without_speaker", message, len(lines), lines[0]))
    yield table_of_items(items, _COLUMNS)


def _speakers(root: Element, file: InputFile) -> dict[str, Item]:
    speakers: dict[str, Item] = {}
    local_names = set()
    for element in root.iter("Speaker"):
        key = element.get("id", "").strip()
        if key in speakers:
            raise file.error(f"Two speakers have the id {key!r}", _REMEDY, line_of(element))
        name = element.get("name", "").strip() or key
        is_global = element.get("scope") == "global"
        # Two local entries are two people, even under one name.
        label = f"{name} ({key})" if name in local_names else name
        local_names |= set() if is_global else {name}
        speakers[key] = {
            "speaker": label,
            "gender": element.get("type"),
            "dialect": element.get("dialect"),
            "accent": element.get("accent"),
        } | ({} if is_global else {"speaker_scope": SpeakerScope.EPISODE.value})
    return speakers


def _turn_items(element: Element, speakers: dict[str, Item], file: InputFile) -> Iterator[Item]:
    """One item for each of the turn's speakers."""
    line, start, end = line_of(element), element.attrib["startTime"], element.attrib["endTime"]
    if element.tag == "Section":
        yield turn(file, line, None, start, end, "") | {"kind": Kind.IGNORED.value}
        return
    keys = element.get("speaker", "").split()
    texts = _texts(element, len(keys) or 1, file)
    # Without `Who`, nothing says which of several speakers said the words.
    is_unattributed = len(keys) > 1 and texts[0].strip() and element.find("Who") is None
    if not keys:
        item = turn(file, line, None, start, end, texts[0])
        yield item | {"kind": (Kind.SPEECH if item["reference"] else Kind.GAP).value}
    for key, text in zip(keys, texts, strict=False):
        if key not in speakers:
            raise file.error(f"The turn's speaker {key!r} is not declared", _REMEDY, line)
        item = turn(file, line, speakers[key]["speaker"], start, end, text) | speakers[key]
        item |= {"reference": None} if is_unattributed else {}
        yield item | {"kind": Kind.SPEECH.value, "speech_type": element.get("mode")}


def _texts(element: Element, count: int, file: InputFile) -> list[str]:
    """Words lie between the turn's children, and `Who` says whose they are."""
    pieces: list[list[str]] = [[] for _ in range(count)]
    current = pieces[0]
    current.append(element.text or "")
    for child in element:
        if child.tag == "Who" and count > 1:
            number = int(child.attrib["nb"])
            if not 1 <= number <= count:
                raise file.error(f"The turn has no speaker number {number}", _REMEDY, line_of(child))
            current = pieces[number - 1]
        current.append(child.tail or "")
    return [" ".join(words) for words in pieces]


def _air_date(text: str) -> str | None:
    """Free text, of which only the usual forms are taken: 980428:0700, 19980428, 1998-04-28."""
    digits = re.match(r"(\d{4}-\d\d-\d\d|\d{8}|\d{6})(?!\d)", text.strip())
    try:
        layout = {6: "%y%m%d", 8: "%Y%m%d", 10: "%Y-%m-%d"}[len(digits[1])] if digits else ""
        return datetime.strptime(digits[1], layout).date().isoformat() if digits else None
    except ValueError:
        return None


FORMAT = Format(
    "trs", (".trs",), ("reference",), _read, lambda _, head: re.search(r"<Trans[\s>]", head) is not None
)

"""ELAN `.eaf`: tiers of annotations, timed in milliseconds through shared slots."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.documents import expecting, line_of, parse_xml
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.tiers import Interval, Tier, read_tiers

Span = tuple[float, float]

_REMEDY = "Open it in ELAN and save it again"
# Toolbox and FLEx corpora keep utterance ids on a `ref` tier, and the words on a `tx` tier below it.
_TEXT_BELOW_IDS = re.compile(r"(tx|text|transcription)(@.*)?", re.IGNORECASE)


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    root = parse_xml(file, "ANNOTATION_DOCUMENT")
    spans = _spans(root, file)
    elements = {element.get("TIER_ID", ""): element for element in root.iter("TIER")}
    tiers = []
    for name, element in elements.items():
        parent = elements.get(element.get("PARENT_REF", ""))
        is_below_ids = parent is not None and parent.get("TIER_ID", "").lower().partition("@")[0] == "ref"
        participant = element.get("PARTICIPANT") or (
            parent.get("PARTICIPANT") if parent is not None else None
        )
        is_dependent = "PARENT_REF" in element.attrib and not (
            is_below_ids and _TEXT_BELOW_IDS.fullmatch(name)
        )
        intervals = _intervals(element, spans, file)
        tiers.append(Tier(name, line_of(element), intervals, participant, is_dependent))
    yield read_tiers(tiers, file, findings)


def _spans(root: Element, file: InputFile) -> dict[str, Span]:
    times = _slot_times(root, file)
    spans = {}
    for element in root.iter("ALIGNABLE_ANNOTATION"):
        with expecting(file, "an ELAN annotation", _REMEDY, line_of(element)):
            slots = element.attrib
            spans[slots["ANNOTATION_ID"]] = (
                times[slots["TIME_SLOT_REF1"]][0],
                times[slots["TIME_SLOT_REF2"]][1],
            )
    children: dict[str, list[str]] = {}
    for element in root.iter("REF_ANNOTATION"):
        children.setdefault(element.get("ANNOTATION_REF", ""), []).append(element.get("ANNOTATION_ID", ""))
    timed = list(spans)
    for parent in timed:
        for child in children.pop(parent, []):
            spans[child] = spans[parent]
            timed.append(child)
    return spans


def _slot_times(root: Element, file: InputFile) -> dict[str, Span]:
    """Each slot's time as a start and as an end. One without a value lies between its neighbours."""
    media = root.find("HEADER/MEDIA_DESCRIPTOR")
    values: dict[str, float | None] = {}
    for slot in root.iter("TIME_SLOT"):
        with expecting(file, "an ELAN time slot", _REMEDY, line_of(slot)):
            origin = int(media.get("TIME_ORIGIN", 0)) if media is not None else 0
            value = slot.get("TIME_VALUE")
            values[slot.attrib["TIME_SLOT_ID"]] = None if value is None else (int(value) + origin) / 1000
    starts, time = {}, 0.0
    for name, seconds in values.items():
        starts[name] = time = time if seconds is None else seconds
    times = {}
    for name, seconds in reversed(values.items()):
        time = time if seconds is None else seconds
        times[name] = starts[name], time
    return times


def _intervals(tier: Element, spans: dict[str, Span], file: InputFile) -> list[Interval]:
    """Annotations that share a span, as the words of one utterance do, become one interval."""
    texts: dict[Span, tuple[int, list[str]]] = {}
    for element in tier.iterfind("ANNOTATION/*"):
        if text := element.findtext("ANNOTATION_VALUE", "").strip():
            if (span := spans.get(element.get("ANNOTATION_ID", ""))) is None:
                raise file.error("The annotation refers to none that has times", _REMEDY, line_of(element))
            texts.setdefault(span, (line_of(element), []))[1].append(text)
    return [Interval(*span, " ".join(words), line) for span, (line, words) in texts.items()]


FORMAT = Format("eaf", (".eaf",), ("reference",), _read, lambda _, head: "<ANNOTATION_DOCUMENT" in head)

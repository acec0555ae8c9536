"""Chooses the tiers of a TextGrid or ELAN file that hold speech, and their speakers."""

import re
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import pyarrow as pa

from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers.cells.labels import tidy
from voxparity.readers.inputs import InputFile
from voxparity.readers.items import table_of_items, turn
from voxparity.slugs import slug

_SPEECH_WORDS = {
    "text",
    "transcript",
    "transcription",
    "ortho",
    "utterance",
    "utterances",
    "speech",
    "tx",
    "default",
}
_SPEECH_WORDS |= {"sentence", "sentences", "phrase", "phrases", "ipu", "ipus"}
_OTHER_WORDS = {"word", "words", "mot", "mots", "phone", "phones", "phoneme", "phonemes", "phono", "syll"}
_OTHER_WORDS |= {"syllable", "syllables", "pos", "gloss", "translation", "traduction", "ft", "tone", "tones"}
_OTHER_WORDS |= {"comment", "comments", "commentaire", "commentaires", "note", "notes", "noise", "bruit"}
_OTHER_WORDS |= {"event", "events", "gesture", "gestures", "gaze", "silences", "ref"}
_MEASUREMENT = re.compile(r"\W*+(\d+[.,]\d+\W*)?")  # Such as the length of a pause.
_MAX_TIERS = 500


class Interval(NamedTuple):
    start: float
    end: float
    text: str
    line: int


@dataclass(frozen=True)
class Tier:
    name: str
    line: int
    intervals: list[Interval]  # Never blank.
    participant: str | None = None
    is_dependent: bool = False  # It annotates another tier, so it is read only when `tiers` names it.


def read_tiers(tiers: list[Tier], file: InputFile, findings: list[Finding]) -> pa.Table:
    speakers = _named_tiers(tiers, file) if file.source.tiers else _evident_tiers(tiers, file)
    chosen = {id(tier) for tier, _ in speakers}
    for tier in tiers:
        if tier.intervals and id(tier) not in chosen:
            message = "Tiers were not read as speech; `tiers` says which are."
            findings.append(file.finding("info", "tiers_unused", message, 1, tier.line, tier.name))
    turns = sorted((interval, speaker or "") for tier, speaker in speakers for interval in tier.intervals)
    return table_of_items([turn(file, at.line, speaker, at.start, at.end, at.text) for at, speaker in turns])


def _named_tiers(tiers: list[Tier], file: InputFile) -> list[tuple[Tier, str | None]]:
    named = {tidy(name): speaker for name, speaker in file.source.tiers.items()}
    found = [(tier, named[tidy(tier.name)] or _speaker(tier)) for tier in tiers if tidy(tier.name) in named]
    if not found:
        raise _unclear("None of the tiers that `tiers` names is here", tiers, file)
    return found


def _evident_tiers(tiers: list[Tier], file: InputFile) -> list[tuple[Tier, str | None]]:
    """Tiers are people when each has a speaker of its own, and they take turns."""
    worded = [
        tier
        for tier in tiers
        if not tier.is_dependent
        and not all(_MEASUREMENT.fullmatch(interval.text) for interval in tier.intervals)
    ]
    speech = [tier for tier in worded if not _OTHER_WORDS & set(slug(tier.name).split("_"))]
    if worded and not speech:
        raise _unclear("No tier is evidently one of speakers' turns", tiers, file)
    if len(speech) > _MAX_TIERS:
        raise _unclear(f"There are more than the limit of {_MAX_TIERS} tiers", tiers[:30], file)
    speakers = [_speaker(tier) for tier in speech]
    if len(speech) > 1 and (None in speakers or len(set(speakers)) < len(speakers)):
        raise _unclear("The tiers do not each belong to one speaker", speech, file)
    for one, other in combinations(speech, 2):
        if not (one.participant and other.participant) and _run_together(one, other):
            raise _unclear(
                f"The tiers {one.name!r} and {other.name!r} seem to annotate the same speech", speech, file
            )
    return list(zip(speech, speakers, strict=True))


def _speaker(tier: Tier) -> str | None:
    """`Marie - utterances` and `tx@Marie` are Marie's; `transcription` is nobody's in particular."""
    if tier.participant:
        return tier.participant
    parts = [
        part for part in re.split(r"\s+-\s+|@|:", tier.name) if slug(part) not in _SPEECH_WORDS | _OTHER_WORDS
    ]
    return " ".join(parts).strip() or None


def _run_together(one: Tier, other: Tier) -> bool:
    """Whether most of one tier's intervals start or end exactly where one of the other's does."""
    fewer, more = sorted((one.intervals, other.intervals), key=len)
    starts, ends = {round(at.start, 3) for at in more}, {round(at.end, 3) for at in more}
    return 2 * sum(round(at.start, 3) in starts or round(at.end, 3) in ends for at in fewer) > len(fewer)


def _unclear(cause: str, tiers: list[Tier], file: InputFile) -> InputError:
    names = ", ".join(repr(tier.name) for tier in tiers)
    remedy = "Name the tiers that hold speech with `tiers: {TIER: SPEAKER}`"
    return file.error(f"{cause}; there are {names or 'none'}", remedy, tiers[0].line if tiers else 1)

"""Lhotse manifests of supervisions, or of cuts that hold them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers import limits
from voxparity.readers.cells.audio import absolute_audio, recipe_folder
from voxparity.readers.decoding import read_blocks
from voxparity.readers.documents import expecting, first_object
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.items import Item, table_of_items
from voxparity.readers.tables.objects import iterate_objects
from voxparity.records import RECORD
from voxparity.slugs import slug

_SUFFIXES = (".jsonl", ".json")
_FIELDS = (
    "id",
    "episode",
    "channel",
    "speaker",
    "gender",
    "start",
    "duration",
    "reference",
    "audio",
    "language",
)
_SUPERVISION_KEYS = {
    "id",
    "recording_id",
    "start",
    "duration",
    "channel",
    "text",
    "language",
    "speaker",
    "gender",
    "custom",
    "alignment",
}
_CUSTOM_LABELS = ("split", "corpus", "show", "role", "speech_type", "medium", "date", "audio")
_AUGMENTED = re.compile(r"_(sp|tp|vp)\d\.\d+|_rvb")
_REMEDY = "Write the manifest again with Lhotse, or set `format: jsonl` to read it as a table"


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    audio = _read_recordings(replace(file, path=file.members[1])) if len(file.members) > 1 else {}
    names = ["line", *_FIELDS, *_custom_names(file)]
    seen: set[tuple[Any, ...]] = set()
    for batch in iterate_objects(file):
        items = []
        for line, manifest in batch:
            with expecting(file, "a Lhotse supervision or cut", _REMEDY, line):
                for item in _supervisions(manifest, audio):
                    # Neighbouring cuts repeat a supervision that their boundary crosses.
                    key = (item["id"], item["episode"], round(item["start"], 2))
                    if _AUGMENTED.search(f"{item['id']} {item['episode']}"):
                        findings.append(
                            file.finding("info", "augmented_copy", "Perturbed copies were left out.", 1, line)
                        )
                    elif key in seen:
                        message = "Supervisions that several cuts share were counted once."
                        findings.append(file.finding("info", "shared_supervision", message, 1, line))
                    else:
                        items.append(item | {"line": line, "hypothesis": item["reference"] or ""})
                    if file.format == CUTS.name:
                        seen.add(key)
        yield _table(items, names, file)


def _table(items: list[Item], names: list[str], file: InputFile) -> pa.Table:
    if file.purpose == "hypothesis":
        return table_of_items(items, ("line", "id", "episode", "channel", "start", "duration", "hypothesis"))
    table = table_of_items(items, names)
    paths = table["audio"].combine_chunks()
    audio = absolute_audio(paths, recipe_folder(paths, file.path.parent))
    return table.set_column(names.index("audio"), "audio", audio)


def _supervisions(manifest: Item, audio: dict[str, str], offset: float = 0.0) -> Iterator[Item]:
    if "tracks" in manifest:
        for track in manifest["tracks"]:
            yield from _supervisions(track["cut"], audio)
    elif "recording_id" in manifest:
        channel = manifest.get("channel")
        channels = channel if isinstance(channel, list) else [channel]
        custom = _custom(manifest)
        yield custom | {
            "id": manifest["id"],
            "episode": manifest["recording_id"],
            "channel": channels[0] if len(channels) == 1 else None,
            "start": round(offset + float(manifest["start"]), 9),
            "duration": manifest["duration"],
            "reference": manifest.get("text"),
            "audio": audio.get(manifest["recording_id"], custom.get("audio")),
            **{name: manifest.get(name) for name in ("speaker", "gender", "language")},
        }
    elif "supervisions" in manifest or not manifest["type"].endswith("Cut"):
        own = _audio_of(manifest["recording"]) if manifest.get("recording") else {}
        for supervision in manifest["supervisions"]:
            # Inside a cut, a supervision's start is relative to the cut's.
            yield from _supervisions(supervision, own, float(manifest["start"]))


def _custom(supervision: Item) -> Item:
    custom = {slug(name): value for name, value in (supervision.get("custom") or {}).items()}
    return {
        name: value
        for name, value in custom.items()
        if name
        and not isinstance(value, list | dict)
        and (name in _CUSTOM_LABELS or name not in RECORD.names)
    }


def _custom_names(file: InputFile) -> list[str]:
    """Any supervision may bring a new `custom` field, so they are all listed first."""
    names: set[str] = set()
    if file.purpose == "reference" and any(b'"custom"' in block for _, block in read_blocks(file)):
        for line, manifest in chain.from_iterable(iterate_objects(file)):
            with expecting(file, "a Lhotse supervision or cut", _REMEDY, line):
                names.update(*_supervisions(manifest, {}))
            limits.check_column_count(file, len(names), line)
    return sorted(names - set(_FIELDS))


def _audio_of(recording: Item) -> dict[str, str]:
    [source, *others] = recording["sources"]
    return {recording["id"]: source["source"]} if source["type"] == "file" and not others else {}


def _read_recordings(member: InputFile) -> dict[str, str]:
    audio: dict[str, str] = {}
    for line, recording in chain.from_iterable(iterate_objects(member)):
        with expecting(member, "a Lhotse recording", "Write the manifest again with Lhotse", line):
            audio |= _audio_of(recording)
    return audio


def _with_recordings(path: Path) -> tuple[Path, ...]:
    recordings = path.with_name(path.name.replace("supervisions", "recordings"))
    return (path, recordings) if recordings != path and recordings.is_file() else (path,)


def _holds_cuts(file: InputFile, head: str) -> bool:
    return re.search(r'"supervisions"\s*:\s*\[', head) is not None


def _holds_supervisions(file: InputFile, head: str) -> bool:
    """A table with a `recording_id` column has other columns too, which Lhotse would keep under `custom`."""
    keys = set(first_object(head) or ())
    return {"id", "recording_id", "start", "duration"} <= keys <= _SUPERVISION_KEYS


SUPERVISIONS = Format(
    "lhotse", _SUFFIXES, ("reference", "hypothesis"), _read, _holds_supervisions, _with_recordings
)
CUTS = Format("lhotse_cuts", _SUFFIXES, ("reference", "hypothesis"), _read, _holds_cuts)

"""Kaldi data directories. The commands in `wav.scp` are never run."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import NULL, columns_of, matches, table_of
from voxparity.readers.cells.audio import absolute_audio, recipe_folder
from voxparity.readers.cells.conversion import Conversion
from voxparity.readers.cells.settings import Columns
from voxparity.readers.inputs import Format, InputFile, quoted
from voxparity.readers.lines import read_lines

# Each file's fields after its key. Text and audio take the rest of the line.
_FIELDS = {
    "text": ("reference",),
    "utt2spk": ("speaker",),
    "segments": ("episode", "start", "end"),
    "spk2gender": ("gender",),
    "utt2gender": ("gender",),
    "utt2dur": ("duration",),
    "reco2dur": ("duration",),
    "reco2file_and_channel": ("episode", "channel"),
    "wav.scp": ("audio",),
}


def is_kaldi_directory(folder: Path) -> bool:
    return (folder / "utt2spk").is_file() or all((folder / name).is_file() for name in ("text", "segments"))


def _members(folder: Path) -> tuple[Path, ...]:
    return tuple(folder / name for name in _FIELDS if (folder / name).is_file())


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    maps = {path.name: _read_map(replace(file, path=path)) for path in file.members}
    # The first of these that exists gives the records their lines.
    listings = [name for name in ("text", "utt2spk", "segments") if name in maps]
    if not listings or (file.purpose == "hypothesis" and "text" not in maps):
        raise file.error("The Kaldi directory has no `text` file", "Check the path")
    ids = pc.unique(pa.concat_arrays([maps[name]["key"] for name in listings]))
    columns = {"line": _look_up(maps[listings[0]], ids)["line"], "id": ids}
    if file.purpose == "hypothesis":
        text = maps["text"]
        yield table_of({"line": text["line"], "id": text["key"], "hypothesis": text["reference"]})
        return
    for name in (*listings, "utt2gender", "utt2dur"):
        if name in maps:
            found = _look_up(maps[name], ids)
            columns |= {field: found[field] for field in _FIELDS[name]}
            if name in listings and (missing := found["line"].null_count):
                example = ids.filter(found["line"].is_null())[0].as_py()
                message = f"Utterances that other files of the directory list are missing from `{name}`."
                findings.append(
                    file.finding("warning", "kaldi_incomplete", message, missing, example=example)
                )
    if "spk2gender" in maps and "speaker" in columns:
        by_speaker = _look_up(maps["spk2gender"], columns["speaker"])["gender"]
        columns["gender"] = pc.coalesce(by_speaker, columns.get("gender", NULL))
    _add_recordings(columns, maps, file, findings)
    yield table_of(columns)


def _add_recordings(
    columns: Columns, maps: dict[str, Columns], file: InputFile, findings: list[Finding]
) -> None:
    recordings = columns.get("episode", columns["id"])
    lengths = (
        _look_up(maps["reco2dur"], recordings)["duration"]
        if "reco2dur" in maps
        else pa.nulls(len(recordings), pa.float64())
    )
    if "end" in columns:
        ends = pc.if_else(pc.equal(columns["end"], -1.0), lengths, columns["end"])
        stated = pc.add(columns["start"], columns.pop("duration", pa.scalar(None, pa.float64())))
        columns["end"] = pc.coalesce(ends, stated)
        if unknown := columns["end"].null_count - columns["start"].null_count:
            message = "Segments run to the end of a recording whose length is not in `reco2dur`."
            findings.append(file.finding("warning", "end_unknown", message, unknown))
    elif "reco2dur" in maps:
        columns["duration"] = pc.coalesce(columns.get("duration", lengths), lengths)
    if "wav.scp" in maps:
        columns["audio"] = _audio(_look_up(maps["wav.scp"], recordings)["audio"], file, findings)
    if "reco2file_and_channel" in maps:
        found = _look_up(maps["reco2file_and_channel"], recordings)
        columns |= {"episode": pc.coalesce(found["episode"], recordings), "channel": found["channel"]}


def _audio(entries: pa.Array, file: InputFile, findings: list[Finding]) -> pa.Array:
    if (is_command := matches(entries, r"\|$")).any():
        message = "`wav.scp` gives audio through commands, which are never run."
        findings.append(file.finding("info", "audio_command", message, is_command.sum()))
    paths = pc.if_else(is_command, NULL, entries)
    return absolute_audio(paths, recipe_folder(paths, file.path))


def _read_map(member: InputFile) -> Columns:
    fields = _FIELDS[member.path.name]
    takes_rest = fields[0] in ("reference", "audio")
    # Converted here so that a bad value is located in its own file.
    source = member.source.model_copy(update={"patterns": {}, "constants": {}})
    conversion = Conversion(replace(member, source=source), [])
    batches = []
    for lines in read_lines(member, comment=b""):
        remedy = f"Write an id, then its {', '.join(fields)}, with no space inside a field"
        lines.require(
            takes_rest | (lines.widths == len(fields) + 1),
            f"The line does not have {len(fields) + 1} fields",
            remedy,
        )
        cells = {
            field: lines.rest(place) if takes_rest else lines.field(place)
            for place, field in enumerate(fields, 1)
        }
        raw = {"line": pa.array(lines.numbers), "id": lines.field(0)} | cells
        typed = raw if takes_rest else columns_of(conversion.convert(table_of(raw)))
        batches.append(
            table_of(raw | {name: typed[name] for name in ("start", "end", "duration") if name in raw})
        )
    if not batches:
        types = {
            name: pa.float64() if name in ("start", "end", "duration") else pa.string() for name in fields
        }
        batches = [pa.schema({"line": pa.int64(), "id": pa.string()} | types).empty_table()]
    columns = columns_of(pa.concat_tables(batches))
    keys = columns["key"] = columns.pop("id")
    is_repeat = pc.index_in(keys, keys).to_numpy() != np.arange(len(keys))
    if is_repeat.any():
        row = int(is_repeat.argmax())
        raise member.error(
            f"The id {quoted(keys[row].as_py())} is repeated",
            "Keep one line for it",
            columns["line"][row].as_py(),
        )
    return columns


def _look_up(mapping: Columns, keys: pa.Array) -> Columns:
    rows = pc.index_in(keys, mapping["key"])
    return {name: cells.take(rows) for name, cells in mapping.items()}


FORMAT = Format("kaldi", (), ("reference", "hypothesis"), _read, members=_members)

"""Common Voice releases: tab-separated tables beside `clips/` and `clip_durations.tsv`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import columns_of, table_of
from voxparity.readers.cells.conversion import Conversion
from voxparity.readers.inputs import EVERY_PURPOSE, Format, InputFile
from voxparity.readers.tables.delimited import read_delimited
from voxparity.study.sources import Source

DURATIONS_NAME = "clip_durations.tsv"

_AUDIO_FOLDERS = ("clips", "audios")


def _members(path: Path) -> tuple[Path, ...]:
    """Durations may share a prefix with the table: `en_validated.tsv`, `en_clip_durations.tsv`."""
    prefix = path.name[: path.name.rfind("_") + 1]
    candidates = (path.with_name(prefix + DURATIONS_NAME), path.with_name(DURATIONS_NAME))
    return (path, *[durations for durations in candidates if durations.is_file()][:1])


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    durations = _read_durations(file) if len(file.members) > 1 and file.purpose != "hypothesis" else None
    folder = next((name for name in _AUDIO_FOLDERS if (file.path.parent / name).is_dir()), None)
    for batch in read_delimited(file, findings, is_rarely_quoted=True):
        columns = columns_of(batch)
        if durations and "duration" not in columns and "audio" in columns:
            columns["duration"] = durations["duration"].take(pc.index_in(columns["audio"], durations["id"]))
        if folder and "audio" in columns:
            columns["audio"] = pc.binary_join_element_wise(folder, columns["audio"], "/")
        yield table_of(columns).replace_schema_metadata(batch.schema.metadata)


def _read_durations(file: InputFile) -> dict[str, pa.Array] | None:
    path = file.members[1]
    member = replace(file, path=path, source=Source.model_construct(path=str(path), time_unit="milliseconds"))
    conversion = Conversion(member, [])
    batches = [conversion.convert(batch) for batch in read_delimited(member, [])]
    if batches and not {"id", "duration"} <= set(batches[0].column_names):
        raise member.error("The columns are not `clip` and `duration[ms]`", "Restore the release's file", 1)
    return columns_of(pa.concat_tables(batches).select(["id", "duration"])) if batches else None


def _recognises(file: InputFile, head: str) -> bool:
    names = set(head.partition("\n")[0].split("\t"))
    return {"client_id", "path", "sentence", "up_votes"} <= names or {"client_id", "audio_file"} <= names


FORMAT = Format("common_voice", (".tsv",), EVERY_PURPOSE, _read, _recognises, _members)

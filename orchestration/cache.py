"""Keeps what was read and counted as Parquet files, named by their keys."""

import json
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from voxparity.orchestration.plan import signature

from voxparity.database import FAST_PARQUET
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers import InputFile, read

FINDINGS_KEY = b"voxparity.findings"

# A file, the signatures that its members had when they were hashed, and its path in the cache.
Job = tuple[InputFile, list[tuple[int, int]], Path]


def store(path: Path, batches: Iterable[pa.Table], findings: list[Finding]) -> None:
    """Write the batches, and the findings that they leave once read, so that the file is whole or absent."""
    unfinished = path.with_suffix(f".{uuid.uuid4().hex}.tmp")
    remaining = iter(batches)
    first = next(remaining, None)
    if first is None:
        first = pa.schema({"line": pa.int32()}).empty_table()
    try:
        with pq.ParquetWriter(unfinished, first.schema, write_statistics=False, **FAST_PARQUET) as writer:
            for batch in chain([first], remaining):
                writer.write_table(batch)
            writer.add_key_value_metadata(
                {FINDINGS_KEY: json.dumps([asdict(finding) for finding in findings])}
            )
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def stored_findings(metadata: pq.FileMetaData) -> list[Finding]:
    return [Finding(**finding) for finding in json.loads(metadata.metadata[FINDINGS_KEY])]


def load(path: Path, findings: list[Finding]) -> Iterator[pa.Table]:
    with pq.ParquetFile(path) as stored:
        findings.extend(stored_findings(stored.metadata))
        for group in range(stored.num_row_groups):
            yield stored.read_row_group(group)


def parse_files(jobs: list[Job]) -> int:
    for file, signatures, path in jobs:
        findings: list[Finding] = []
        store(path, _read_unchanged(file, signatures, findings), findings)
    return len(jobs)


def _read_unchanged(
    file: InputFile, signatures: list[tuple[int, int]], findings: list[Finding]
) -> Iterator[pa.Table]:
    yield from read(file, findings)
    if [signature(member) for member in file.members] != signatures:
        raise InputError(
            "the file changed while it was being read", "Run again once it is complete", file.path
        )

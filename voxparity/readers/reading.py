"""Reads a file or a data frame as batches of records."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.cells.conversion import Conversion
from voxparity.readers.inputs import InputFile, Purpose
from voxparity.readers.registry import FORMATS
from voxparity.readers.tables.frames import BATCH_ROWS, read_data_frame
from voxparity.study.sources import ReadingOptions, Source

FRAME_NAME = "data frame"


def read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    """Yield non-empty batches with one schema. `findings` is complete once they have all been taken."""
    return _records(FORMATS[file.format].read, file, findings)


def read_frame(
    frame: Any, purpose: Purpose, options: ReadingOptions, findings: list[Finding]
) -> Iterator[pa.Table]:
    """Read a pandas or Arrow table, or anything that `pyarrow.table` takes, like a table file."""
    given = {name: getattr(options, name) for name in Source.model_fields if hasattr(options, name)}
    source = Source.model_construct(**(given | {"path": FRAME_NAME}))
    file = InputFile(Path(FRAME_NAME), "frame", purpose, source, ())
    return _records(partial(read_data_frame, frame), file, findings)


def _records(
    read_raw: Callable[[InputFile, list[Finding]], Iterator[pa.Table]],
    file: InputFile,
    findings: list[Finding],
) -> Iterator[pa.Table]:
    by_batch: list[Finding] = []
    conversion = Conversion(file, by_batch)
    rows = 0
    for batch in read_raw(file, by_batch):
        rows += batch.num_rows
        for row in range(0, batch.num_rows, BATCH_ROWS):
            yield conversion.convert(batch.slice(row, BATCH_ROWS))
    conversion.finish()
    if not rows and file.purpose != "hypothesis":
        by_batch.append(file.finding("warning", "empty_file", "The file holds no rows."))
    merged: dict[tuple[str, str], Finding] = {}
    for finding in by_batch:
        first = merged.get(key := (finding.code, finding.message))
        merged[key] = replace(first, count=first.count + finding.count) if first else finding
    findings.extend(merged.values())

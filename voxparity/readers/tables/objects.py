"""JSON objects, one a line or all in one array, as cells."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers import limits
from voxparity.readers.arrays import Indices, columns_of, strings
from voxparity.readers.cells.typed import cell_text, simplified
from voxparity.readers.decoding import read_blocks, read_head, read_text
from voxparity.readers.documents import parse_json
from voxparity.readers.inputs import InputFile
from voxparity.readers.tables.frames import refuse_nested
from voxparity.readers.tables.rows import Cells, read_rows

Numbered = tuple[int, dict[str, Any]]
Batch = tuple[Indices, dict[str, pa.Array]]  # The rows' lines, and a column for each key.

_ARRAY_BATCH_ROWS = 20_000
_ARROW_TYPES = {
    str: pa.string(),
    bool: pa.bool_(),
    float: pa.float64(),
    int: pa.float64(),
    type(None): pa.string(),
}


def iterate_objects(file: InputFile) -> Iterator[list[Numbered]]:
    """Batches of objects, each with the line on which it starts."""
    if _is_one_a_line(file):
        yield from (_parse_lines(file, line, block) for line, block in read_blocks(file))
        return
    batch: list[Numbered] = []
    for numbered in _parse_sequence(file, read_text(file)):
        batch.append(numbered)
        if len(batch) == _ARRAY_BATCH_ROWS:
            yield batch
            batch = []
    yield batch


def read_objects(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    # Any line may bring a new key, so a file of several batches is parsed once for its keys alone.
    names: dict[str, None] = {}
    first: list[Batch] = []
    count = 0
    for count, batch in enumerate(_batches(file), 1):
        names |= dict.fromkeys(batch[1])
        limits.check_column_count(file, len(names))
        first = [batch] if count == 1 else []
    cells = (
        Cells(lines, [columns.get(name, pa.nulls(len(lines), pa.string())) for name in names])
        for lines, columns in (first if count == 1 else _batches(file))
        if len(lines)
    )
    return read_rows(list(names), cells, file, findings)


def _is_one_a_line(file: InputFile) -> bool:
    first = read_head(file).lstrip().partition("\n")
    return first[0].startswith("{") and (first[0].rstrip().endswith("}") or not first[1])


def _batches(file: InputFile) -> Iterator[Batch]:
    if not _is_one_a_line(file):
        yield from (_columns(batch, file) for batch in iterate_objects(file))
        return
    for line, block in read_blocks(file):
        yield _parse_uniform(line, block) or _columns(_parse_lines(file, line, block), file)


def _parse_uniform(line: int, block: bytes) -> Batch | None:
    """The quick way, for a block whose lines all have the flat keys and types of its first."""
    from pyarrow import json as arrow_json

    try:
        first = json.loads(block[: block.index(b"\n")])
        limit = limits.MAX_COLUMNS
        schema = pa.schema({key: _ARROW_TYPES[type(value)] for key, value in list(first.items())[:limit]})
        table = arrow_json.read_json(
            io.BytesIO(block),
            arrow_json.ReadOptions(use_threads=False, block_size=len(block) + 1),
            arrow_json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error"),
        )
        table.validate(full=True)
    except (ValueError, KeyError, AttributeError, RecursionError, pa.ArrowException):
        return None
    columns = {name: simplified(cells) for name, cells in columns_of(table).items()}
    numbers = [
        cells.to_numpy(zero_copy_only=False) for cells in columns.values() if cells.type == pa.float64()
    ]
    is_exact = not any((abs(values) >= 2**53).any() for values in numbers)
    is_line_by_line = table.num_rows == block.count(b"\n") == block.count(b"}\n")
    return (np.arange(line, line + table.num_rows), columns) if is_exact and is_line_by_line else None


def _parse_lines(file: InputFile, first_line: int, block: bytes) -> list[Numbered]:
    return [
        (line, _as_object(parse_json(file, text, line)[0], file, line))
        for line, text in enumerate(block.decode().split("\n"), first_line)
        if text.strip()
    ]


def _parse_sequence(file: InputFile, text: str) -> Iterator[Numbered]:
    """Objects in an array, or one after another."""
    is_array = text.lstrip().startswith("[")
    end = len(text.rstrip()) - is_array
    if is_array and text[end] != "]":
        raise file.error(
            "The JSON array is not closed", "Check that the file is whole", text.count("\n", 0, end) + 1
        )
    position, counted, line = text.index("[") + 1 if is_array else 0, 0, 1
    token = re.compile(r"[^\s,]")
    while found := token.search(text, position, end):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        value, position = parse_json(file, text, line, counted)
        yield line, _as_object(value, file, line)


def _as_object(value: Any, file: InputFile, line: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise file.error(
            "The JSON value is not an object", 'Give each utterance as {"id": ..., "text": ...}', line
        )
    return value


def _columns(batch: list[Numbered], file: InputFile) -> Batch:
    values: dict[str, dict[int, str | None]] = {}
    for row, (line, item) in enumerate(batch):
        for key, value in _flat_items(item):
            if isinstance(value, list):
                refuse_nested(key, file, line)
            elif not isinstance(value, dict):
                if key not in values:
                    limits.check_column_count(file, len(values) + 1, line)
                    values[key] = {}
                values[key][row] = cell_text(value)
    lines = np.array([line for line, _ in batch], np.int64)
    return lines, {key: strings(map(cells.get, range(len(batch)))) for key, cells in values.items()}


def _flat_items(item: dict[str, Any]) -> Iterable[tuple[str, Any]]:
    for key, value in item.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", leaf) for inner, leaf in value.items())
        else:
            yield key, value

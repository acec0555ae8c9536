"""JSON Lines, NeMo manifests among them, and JSON arrays of objects."""

from voxparity.readers.inputs import EVERY_PURPOSE, Format
from voxparity.readers.tables.objects import read_objects

FORMAT = Format(
    "jsonl",
    (".jsonl", ".ndjson", ".json"),
    EVERY_PURPOSE,
    read_objects,
    lambda _, head: head.lstrip().startswith('{"'),
)

"""NIST UEM, the regions to score: `file channel start end`."""

from collections.abc import Iterator

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.arrays import table_of
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.lines import read_lines
from voxparity.records import Kind


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    for lines in read_lines(file):
        remedy = "Write `file channel start end`, with no space inside a field"
        lines.require(lines.widths == 4, "The line does not have UEM's four fields", remedy)
        fields = {
            name: lines.field(place) for place, name in enumerate(("episode", "channel", "start", "end"))
        }
        yield table_of({"line": lines.numbers, "kind": pa.repeat(Kind.REGION.value, len(lines))} | fields)


FORMAT = Format("uem", (".uem",), ("reference", "metadata"), _read)

"""CSV, TSV and their kin, with a header or as bare pairs of id and text."""

from collections.abc import Iterator

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.inputs import EVERY_PURPOSE, Format, InputFile
from voxparity.readers.lines import first_lines
from voxparity.readers.speakers import with_librispeech_readers
from voxparity.readers.tables.delimited import find_layout, read_delimited
from voxparity.readers.tables.names import our_name


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    return with_librispeech_readers(read_delimited(file, findings), file)


def _recognises(file: InputFile, head: str) -> bool:
    """Under another suffix, prose must not pass for a table."""
    tabs = {line.count("\t") for line in first_lines(head)}
    if file.source.header or (len(tabs) == 1 and min(tabs) >= 2):
        return True
    if not (layout := find_layout(file, head)):
        return False
    names = [name for name in layout.header.names if name.strip()]
    if layout.delimiter == "\t":
        return len(names) >= 2
    is_prose = any(name.startswith(" ") and not our_name(name, file) for name in names)
    return layout.header.known >= max(2, len(names) / 4) and not is_prose


FORMAT = Format("csv", (".csv", ".tsv", ".tab", ".psv", ".txt"), EVERY_PURPOSE, _read, _recognises)

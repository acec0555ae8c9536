"""CSV, TSV and their kin, with a header or as bare pairs of id and text."""

from collections.abc import Iterator

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.inputs import EVERY_PURPOSE, Format, InputFile
from voxparity.readers.speakers import with_librispeech_readers
from voxparity.readers.tables.delimited import find_layout, read_delimited


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    return with_librispeech_readers(read_delimited(file, findings), file)


def _recognises(file: InputFile, head: str) -> bool:
    """Under another suffix, prose must not pass for a table."""
    if not (layout := find_layout(file, head)):
        return False
    names = layout.header.names
    is_mostly_known = layout.header.known >= max(2, len(names) / 4) and max(map(len, names)) < 40
    return layout.delimiter == "\t" or is_mostly_known or bool(file.source.header)


FORMAT = Format("csv", (".csv", ".tsv", ".tab", ".psv", ".txt"), EVERY_PURPOSE, _read, _recognises)

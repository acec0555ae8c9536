"""CSV, TSV and their kin, with a header or as bare pairs of id and text."""

from voxparity.readers.inputs import EVERY_PURPOSE, Format, InputFile
from voxparity.readers.tables.delimited import find_layout, read_delimited


def _recognises(file: InputFile, head: str) -> bool:
    """Under another suffix, prose must not pass for a table."""
    layout = find_layout(file, head)
    return layout is not None and (
        layout.delimiter == "\t" or layout.header.known >= 2 or bool(file.source.header)
    )


FORMAT = Format("csv", (".csv", ".tsv", ".tab", ".psv"), EVERY_PURPOSE, read_delimited, _recognises)

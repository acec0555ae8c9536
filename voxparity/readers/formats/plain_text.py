"""Plain text: all that is said in the recording that the file is named after."""

import re
from collections.abc import Iterator

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.decoding import read_text
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.items import table_of_items

# The times and numbered speakers that recognisers print before each line.
_LINE_PREFIX = re.compile(
    r"^[ \t]*(\[\d+:[\d:.,]+( --> [\d:.,]+)?\]|\d+:\d\d:\d\d([.,]\d+)?\b)? *(\[?speaker[ _]\d+\]? ?:)?",
    re.MULTILINE | re.IGNORECASE,
)


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    text = " ".join(_LINE_PREFIX.sub("", read_text(file)).split())
    if file.purpose == "reference":
        yield table_of_items([{"line": 1, "id": file.episode, "episode": file.episode, "reference": text}])
    elif text:
        yield table_of_items([{"line": 1, "episode": file.episode, "hypothesis": text}])


FORMAT = Format("text", (".txt",), ("reference", "hypothesis"), _read)

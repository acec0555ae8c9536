"""LibriSpeech's `SPEAKERS.TXT`: `ID | SEX | SUBSET | MINUTES | NAME`, after `;` comments."""

import re
from collections.abc import Iterator

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.decoding import read_text
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.items import table_of_items

_COLUMNS = ("speaker", "gender", "subset", "minutes", "name")


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    items = []
    for line, text in enumerate(read_text(file).split("\n"), 1):
        if text.strip() and not text.startswith(";"):
            # One reader's name contains the separator.
            cells = text.split("|", len(_COLUMNS) - 1)
            if len(cells) < len(_COLUMNS):
                raise file.error(
                    "The line has too few fields", "Write `ID | SEX | SUBSET | MINUTES | NAME`", line
                )
            items.append({"line": line} | dict(zip(_COLUMNS, cells, strict=True)))
    yield table_of_items(items)


def _recognises(file: InputFile, head: str) -> bool:
    return re.search(r"^; *ID *\| *SEX *\|", head, re.MULTILINE) is not None


FORMAT = Format("librispeech_speakers", (".txt",), ("metadata",), _read, _recognises)

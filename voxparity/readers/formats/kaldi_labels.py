"""One of Kaldi's two-column files, as metadata for a corpus in any format."""

from collections.abc import Iterator

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.arrays import table_of
from voxparity.readers.inputs import Format, InputFile, unwrapped
from voxparity.readers.lines import read_lines

_COLUMNS = {"spk2gender": ("speaker", "gender"), "utt2gender": ("id", "gender"), "utt2spk": ("id", "speaker")}


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    if not _recognises(file, ""):
        raise file.error("The file's name does not say what it maps", f"Name it one of {', '.join(_COLUMNS)}")
    key, value = _COLUMNS[unwrapped(file.path).name]
    for lines in read_lines(file, comment=b""):
        lines.require(lines.widths == 2, "The line does not have two fields", f"Write `{key} {value}`")
        yield table_of({"line": lines.numbers, key: lines.field(0), value: lines.field(1)})


def _recognises(file: InputFile, head: str) -> bool:
    return file.purpose == "metadata" and unwrapped(file.path).name in _COLUMNS


FORMAT = Format("kaldi_labels", (), ("metadata",), _read, _recognises)

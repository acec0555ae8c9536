"""An id, then its words, on each line: Kaldi's `text` and LibriSpeech's `.trans.txt`."""

import re
from collections.abc import Iterator

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.arrays import table_of
from voxparity.readers.inputs import Format, InputFile, unwrapped
from voxparity.readers.lines import first_lines, read_lines
from voxparity.readers.speakers import with_librispeech_readers
from voxparity.readers.tables.header import looks_like_id

# A one-line transcript may start with `2019`, `G20` or `COVID-19`, so a lone id must look more like one.
_LONE_ID = r".*_.*|\w+-\w+-.*\d|\D*0\d+|(utt|seg|id)-?\d+|u\d+|.*\.(wav|mp3|flac)"
_ORDINAL_OR_TIME = r"\d+(st|nd|rd|th|er?|h\d*|\.|(:\d+)+(\.\d+)?)"


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    batches = (
        table_of({"line": lines.numbers, "id": lines.field(0), file.text_column: lines.rest(1)})
        for lines in read_lines(file, comment=b"")
    )
    return with_librispeech_readers(batches, file)


def _recognises(file: InputFile, head: str) -> bool:
    if unwrapped(file.path).name == "text":
        return True
    ids = [line.split()[0] for line in first_lines(head)]
    if not ids or not all(looks_like_id(token) and not token.endswith(":") for token in ids):
        return False
    if len(ids) == 1:
        return ids[0] == file.episode or re.fullmatch(_LONE_ID, ids[0], re.IGNORECASE) is not None
    return not all(re.fullmatch(_ORDINAL_OR_TIME, token) for token in ids)


FORMAT = Format("id_text", (".txt",), ("reference", "hypothesis"), _read, _recognises)

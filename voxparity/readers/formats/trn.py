"""NIST TRN: `words (id)`."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import matches, table_of
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.lines import read_lines, starts_like
from voxparity.readers.speakers import speakers_from_ids

# Sphinx writes a score after the id.
_ID = r"\(\s*[^()\s]+(\s+-?\d+)?\s*\)$"


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    for lines in read_lines(file):
        texts = lines.rest(0)
        lines.require(matches(texts, _ID), "The line lacks an utterance id", "End each line with `(id)`")
        halves = pc.split_pattern(texts, "(", max_splits=1, reverse=True)
        ids = pc.list_element(pc.ascii_split_whitespace(pc.ascii_trim(pc.list_element(halves, 1), ") \t")), 0)
        columns = {"line": lines.numbers, "id": ids, file.text_column: pc.list_element(halves, 0)}
        if file.purpose == "reference" and not file.source.patterns:
            columns["speaker"] = speakers_from_ids(ids, lines.numbers, file, findings)
        yield table_of(columns | {"has_markup": np.ones(len(lines), bool)})


FORMAT = Format("trn", (".trn", ".txt"), ("reference", "hypothesis"), _read, starts_like(rf".*{_ID}"))

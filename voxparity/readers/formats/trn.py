"""NIST TRN: `words (id)`."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import matches, table_of
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.lines import first_lines, read_lines
from voxparity.readers.speakers import speakers_from_ids
from voxparity.readers.tables.header import looks_like_id

_ID = r"\(\s*[^()\s][^()]*\)$"
_SPHINX_SCORE = r" +-\d+$"


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    for lines in read_lines(file):
        texts = lines.rest(0)
        lines.require(matches(texts, _ID), "The line lacks an utterance id", "End each line with `(id)`")
        halves = pc.split_pattern(texts, "(", max_splits=1, reverse=True)
        ids = pc.ascii_trim(pc.list_element(halves, 1), ") \t")
        if pc.match_substring(ids, " -").true_count:
            ids = pc.replace_substring_regex(ids, _SPHINX_SCORE, "")
        columns = {"line": lines.numbers, "id": ids, file.text_column: pc.list_element(halves, 0)}
        if file.purpose == "reference" and not file.source.patterns:
            columns["speaker"] = speakers_from_ids(ids, lines.numbers, file, findings)
        yield table_of(columns | {"has_markup": np.ones(len(lines), bool)})


def _recognises(file: InputFile, head: str) -> bool:
    """A transcript may end with `(laughs)`, which is no id."""
    ends = [re.search(r"\(([^()]+)\)$", line) for line in first_lines(head)]
    return bool(ends) and all(end and looks_like_id(re.sub(_SPHINX_SCORE, "", end[1][:500])) for end in ends)


FORMAT = Format("trn", (".trn", ".txt"), ("reference", "hypothesis"), _read, _recognises)

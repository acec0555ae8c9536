"""NIST MDTM: `file channel start duration speaker confidence gender name`."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import NULL, map_distinct, matches, table_of
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.lines import NUMBER, read_lines, starts_like
from voxparity.readers.speakers import scope_of

_REMEDY = "Write `file channel start duration speaker confidence gender name`, with no space inside a field"
# More different numbers than this are no code for gender.
_MAX_GENDER_CODES = 5


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    is_numbered = False
    for lines in read_lines(file):
        is_valid = (lines.widths == 8) & matches(lines.field(4), r"^[a-z_-]+$")
        lines.require(is_valid, "The line does not have MDTM's eight fields", _REMEDY)
        is_speech = matches(lines.field(4), "^speaker$")
        if not is_speech.all():
            message = "Rows that are not speaker turns were not used."
            findings.append(
                file.finding("info", "rows_unused", message, (~is_speech).sum(), lines.numbers[~is_speech][0])
            )
            lines.keep(is_speech)
        genders, speakers = lines.field(6), lines.field(7)
        is_number = matches(genders, r"^\d+$")
        is_numbered |= len(pc.unique(genders.filter(is_number))) > _MAX_GENDER_CODES
        if is_numbered and is_number.any():
            message = "The gender field holds a running number, so gender is unknown; give it with `--meta`."
            findings.append(
                file.finding(
                    "warning", "gender_is_numbered", message, is_number.sum(), lines.numbers[is_number][0]
                )
            )
            genders = pc.if_else(is_number, NULL, genders)
        yield table_of(
            {
                "line": lines.numbers,
                "episode": lines.field(0),
                "channel": lines.field(1),
                "speaker": speakers,
                "speaker_scope": map_distinct(speakers, scope_of),
                "gender": genders,
                "start": lines.field(2),
                "duration": lines.field(3),
            }
        )


FORMAT = Format(
    "mdtm",
    (".mdtm", ".txt"),
    ("reference",),
    _read,
    starts_like(rf"\S+\s+\S+(\s+{NUMBER}){{2}}\s+speaker(\s+\S+){{3}}$"),
)

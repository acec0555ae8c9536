"""NIST RTTM: `type file channel start duration word subtype name confidence [lookahead]`."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import NULL, map_distinct, matches, table_of
from voxparity.readers.cells.labels import without
from voxparity.readers.decoding import read_blocks
from voxparity.readers.inputs import Format, InputFile
from voxparity.readers.lines import NUMBER, Lines, read_lines, starts_like
from voxparity.readers.speakers import scope_of
from voxparity.records import Kind

_TYPES = "SPEAKER|SPKR-INFO|NOSCORE|SEGMENT|NO_RT_METADATA|LEXEME|NON-LEX|NON-SPEECH|FILLER|EDIT|IP|SU|CB|A/P"
_REMEDY = "Write `SPEAKER file channel start duration <NA> <NA> name <NA> <NA>`, with no space inside a field"


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    genders = _read_genders(file)
    for lines in read_lines(file):
        types = lines.field(0)
        lines.require(matches(types, f"^({_TYPES})$"), "The line starts with no RTTM type", _REMEDY)
        if (is_other := ~matches(types, "^(SPEAKER|SPKR-INFO|NOSCORE)$")).any():
            message = "Words and other rows that are not speaker turns were not used."
            findings.append(
                file.finding("info", "rows_unused", message, is_other.sum(), lines.numbers[is_other][0])
            )
        lines.keep(matches(types, "^(SPEAKER|NOSCORE)$"))
        _check_fields(lines)
        is_speech = matches(lines.field(0), "^SPEAKER$")
        speakers = pc.if_else(is_speech, without(lines.field(7), ("<NA>",)), NULL)
        yield table_of(
            {
                "line": lines.numbers,
                "kind": pc.if_else(is_speech, Kind.SPEECH.value, Kind.IGNORED.value),
                "episode": lines.field(1),
                "channel": without(lines.field(2), ("<NA>",)),
                "speaker": speakers,
                "speaker_scope": map_distinct(speakers, scope_of),
                "gender": map_distinct(_keys(lines), genders.get),
                "start": lines.field(3),
                "duration": lines.field(4),
            }
        )


def _read_genders(file: InputFile) -> dict[str, str]:
    genders: dict[str, str] = {}
    for line, block in read_blocks(file):
        if b"SPKR-INFO" in block.upper():
            lines = Lines(file, line, block, b";;")
            lines.keep(matches(lines.field(0), "^SPKR-INFO$"))
            _check_fields(lines)
            stated = zip(lines.numbers, _keys(lines).to_pylist(), lines.field(6).to_pylist(), strict=True)
            for number, key, gender in stated:
                if gender not in ("unknown", "<NA>") and genders.setdefault(key, gender) != gender:
                    raise file.error(
                        "An earlier line gives this speaker another gender", "Keep one of the two", number
                    )
    return genders


def _keys(lines: Lines) -> pa.Array:
    return pc.binary_join_element_wise(lines.field(1), lines.field(7), " ")


def _check_fields(lines: Lines) -> None:
    """A space in a name shifts a number into the word's place, or a word into the confidence's."""
    is_valid = (lines.widths >= 8) & (lines.widths <= 10) & ~matches(lines.field(5), f"^{NUMBER}$")
    is_valid &= matches(lines.field(8), f"^(<?NA>?|{NUMBER}|)$")
    lines.require(is_valid, "The line's fields are not where RTTM puts them", _REMEDY)


FORMAT = Format("rttm", (".rttm", ".txt"), ("reference",), _read, starts_like(rf"({_TYPES})\s.*<NA>"))

"""The formats, and how one is chosen for a file."""

from voxparity.readers.decoding import read_head
from voxparity.readers.formats import delimited, json_lines, parquet
from voxparity.readers.inputs import Format, InputFile, unwrapped

# Richest first, which is also the order in which they are tried on a file's content.
FORMATS = {module.FORMAT.name: module.FORMAT for module in (parquet, json_lines, delimited)}
FORMAT_PREFERENCE = tuple(FORMATS)


def formats_with_suffix(file: InputFile) -> list[Format]:
    suffix = unwrapped(file.path).suffix.lower()
    return [candidate for candidate in FORMATS.values() if suffix in candidate.suffixes]


def choose_format(file: InputFile) -> Format | None:
    by_suffix = formats_with_suffix(file)
    if len(by_suffix) == 1:
        return by_suffix[0]
    head = read_head(file)
    recognised = (
        candidate for candidate in by_suffix or FORMATS.values() if candidate.recognises(file, head)
    )
    return next(recognised, by_suffix[-1] if by_suffix else None)

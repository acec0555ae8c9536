"""Parses JSON and XML within the limits, with located errors."""

import json
import re
from typing import Any

from voxparity.readers import limits
from voxparity.readers.inputs import InputFile

_DECODER = json.JSONDecoder(strict=False)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def parse_json(file: InputFile, text: str, line: int = 1, start: int | None = None) -> tuple[Any, int]:
    """Parse all the text, or the value at `start`, which is on `line`. Also gives where the value ends."""
    try:
        value, end = (_DECODER.decode(text), len(text)) if start is None else _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        line += text.count("\n", start or 0, error.pos)
        raise file.error(
            f"The JSON is malformed: {error.msg}", "Correct it, or write the file again", line
        ) from None
    except ValueError:
        raise file.error("The JSON holds a number too long to read", "Correct it", line) from None
    except RecursionError:
        limits.check_nesting(file, limits.MAX_NESTING + 1, line)
        raise
    if text.count("{", start, end) + text.count("[", start, end) > limits.MAX_NESTING:
        limits.check_nesting(file, _depth(value), line)
    if _SURROGATE_ESCAPE.search(text, start or 0, end) and re.search(
        "[\ud800-\udfff]", json.dumps(value, ensure_ascii=False)
    ):
        raise file.error(
            "The JSON holds half of a \\u escape pair", "Correct it, or write the file again", line
        )
    return value, end


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, dict | list)]:
        depth += 1
        level = [child for item in level for child in (item.values() if isinstance(item, dict) else item)]
    return depth

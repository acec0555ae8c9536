"""Parses JSON and XML within the limits, with located errors."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from voxparity.readers import limits
from voxparity.readers.decoding import read_text
from voxparity.readers.inputs import InputFile

_DECODER = json.JSONDecoder(strict=False)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_UNKNOWN_ENTITY = re.compile(r"<!\[CDATA\[.*?\]\]>|<!--.*?-->|&(?!(?:amp|lt|gt|quot|apos);)(\w+);", re.DOTALL)
_LINE_KEY = " line"  # No XML attribute can have this name.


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


def first_object(head: str) -> dict[str, Any] | None:
    """The first JSON object in the start of a file, if it ends there."""
    start = re.match(r"\s*\[?\s*(?=\{)", head)
    try:
        return _DECODER.raw_decode(head, start.end())[0] if start else None
    except (ValueError, RecursionError):
        return None


@contextmanager
def expecting(file: InputFile, what: str, remedy: str, line: int | None = None) -> Iterator[None]:
    """Locate the errors that come from walking a document that lacks the expected shape."""
    try:
        yield
    except KeyError as error:
        raise file.error(f"This is not {what}: {error} is missing", remedy, line) from None
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError) as error:
        raise file.error(f"This is not {what}: a value has the wrong form ({error})", remedy, line) from None


def parse_xml(file: InputFile, root_tag: str) -> Element:
    """Parse without fetching a DTD or expanding an entity. `line_of` gives each element's line."""
    text = read_text(file)
    # XML allows nothing before its declaration.
    document = text.lstrip()
    skipped_lines = text.count("\n", 0, len(text) - len(document))
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        line = skipped_lines + parser.CurrentLineNumber
        limits.check_nesting(file, depth, line)
        builder.start(tag, attributes | {_LINE_KEY: str(line)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def refuse_entity(name: str, *_: object, line: int | None = None) -> None:
        cause = f"The file uses the XML entity &{name};, and entities are never expanded"
        raise file.error(
            cause, "Write the text out in full", line or skipped_lines + parser.CurrentLineNumber
        )

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    parser.buffer_text = True
    try:
        parser.Parse(document, True)
    except expat.ExpatError as error:
        cause = f"The XML is malformed: {expat.ErrorString(error.code)}"
        remedy = "Correct it; in text, write & as &amp; and < as &lt;"
        raise file.error(cause, remedy, skipped_lines + error.lineno) from None
    # Expat drops an entity that an unread DTD might have declared.
    for found in _UNKNOWN_ENTITY.finditer(text) if "&" in text else ():
        if found[1]:
            refuse_entity(found[1], line=text.count("\n", 0, found.start()) + 1)
    root = builder.close()
    if root.tag != root_tag:
        raise file.error(f"The root element is not <{root_tag}>", "Check the file's `format`", line_of(root))
    return root


def line_of(element: Element) -> int:
    return int(element.attrib[_LINE_KEY])

"""A file's bytes as text, whole or in blocks of lines, within the limits."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pyarrow as pa

from voxparity.errors import InputError
from voxparity.readers import limits
from voxparity.readers.arrays import cut
from voxparity.readers.inputs import InputFile

BLOCK_BYTES = 2 * limits.MEGABYTE
HEAD_BYTES = 1 << 16

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_ENCODING_REMEDY = "Save it as UTF-8, or name its encoding with the `encoding` setting, such as cp1252"


def read_chunks(file: InputFile, size: int | None = None) -> Iterator[bytes]:
    is_packed = file.path.suffix.lower() == ".gz"
    total = 0
    try:
        packed_bytes = file.path.stat().st_size
        # Asking for a whole block would allocate one for every small file.
        size = size or (BLOCK_BYTES if is_packed else min(BLOCK_BYTES, packed_bytes + HEAD_BYTES))
        with gzip.open(file.path) if is_packed else file.path.open("rb") as stream:
            while chunk := stream.read(size):
                total += len(chunk)
                if is_packed:
                    limits.check_expansion(file, packed_bytes, total)
                yield chunk
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise file.error(
            f"The file cannot be read: {reason}", "Check that it is whole and readable"
        ) from None


def read_text(file: InputFile) -> str:
    content = bytearray()
    for chunk in _utf8_chunks(file):
        content += chunk
        limits.check_document_size(file, len(content))
    return _checked(file, bytes(content), 1).decode()


def read_head(file: InputFile) -> str:
    """The start of the text, for recognising formats: undecodable bytes are left for the reader to refuse."""
    chunk = next(read_chunks(file, HEAD_BYTES), b"")
    text = (
        chunk.decode(_encoding(file, chunk), "replace")
        .replace("\ufeff", "")
        .replace("\r\n", "\n")
        .replace("\r", "\n")
    )
    return text[: text.rfind("\n") + 1] or text if len(chunk) == HEAD_BYTES else text


def read_blocks(file: InputFile) -> Iterator[tuple[int, bytes]]:
    """Yield UTF-8 blocks of whole lines, all ending in a line feed, each after its first line's number."""
    line, rest = 1, b""
    for chunk in _utf8_chunks(file):
        first_end, end = chunk.find(b"\n"), chunk.rfind(b"\n") + 1
        limits.check_line_size(file, len(rest) + (first_end if end else len(chunk)), line)
        if end:
            block = _checked(file, rest + memoryview(chunk)[:end], line)
            yield line, block
            line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
        rest = chunk[end:] if end else rest + chunk
    if rest:
        yield line, _checked(file, rest + b"\n", line)


def _encoding(file: InputFile, start: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    if not (declaration := _XML_DECLARATION.match(start)):
        return file.source.encoding or "utf-8"
    encoding = declaration[1].decode()
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise file.error(
            f"The declared encoding {encoding} is unknown", "Correct the declaration", 1
        ) from None
    # Editors write Windows characters, such as œ, under this label; the two agree on all printable ones.
    return "cp1252" if codecs.lookup(encoding).name == "iso8859-1" else encoding


def _utf8_chunks(file: InputFile) -> Iterator[bytes]:
    """With line feeds for all line ends. A chunk may end inside a character."""
    chunks = read_chunks(file)
    first = next(chunks, b"")
    encoding, held = _encoding(file, first), b""
    every = chain([first], chunks)
    for chunk in every if codecs.lookup(encoding).name == "utf-8" else _transcoded(file, every, encoding):
        if held or b"\r" in chunk:
            # A carriage return at the end may be half of a pair.
            chunk, held = (held + chunk).removesuffix(b"\r"), b"\r" * chunk.endswith(b"\r")
            chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield chunk


def _transcoded(file: InputFile, chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    line = 1
    try:
        for text in codecs.iterdecode(chunks, encoding):
            yield text.encode()
            line += text.count("\n")
    except UnicodeError as error:
        raise _undecodable(file, encoding, error, line) from None


def _checked(file: InputFile, data: bytes, line: int) -> bytes:
    if (place := data.find(b"\0")) >= 0:
        cause = "The file holds NUL bytes: it is binary, or UTF-16 without a byte-order mark"
        raise file.error(cause, _ENCODING_REMEDY, line + data.count(b"\n", 0, place))
    try:
        cut(data, np.array([0, len(data)])).validate(full=True)
    except pa.ArrowInvalid:
        # Arrow is quicker, but only Python says where.
        try:
            data.decode()
        except UnicodeError as error:
            raise _undecodable(file, "utf-8", error, line) from None
    # Files that were joined end to end keep their byte-order marks.
    return data.replace(codecs.BOM_UTF8, b"") if codecs.BOM_UTF8[:1] in data else data


def _undecodable(file: InputFile, encoding: str, error: UnicodeError, line: int) -> InputError:
    if isinstance(error, UnicodeDecodeError):
        line += error.object[: error.start].count(b"\n")
    return file.error(f"The text is not valid {encoding.upper()}", _ENCODING_REMEDY, line)

"""A file's bytes as text, whole or in blocks of lines, within the limits."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import chain

from voxparity.readers import limits
from voxparity.readers.inputs import InputFile

BLOCK_BYTES = 4 * limits.MEGABYTE
HEAD_BYTES = 1 << 16

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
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


def read_bytes(file: InputFile) -> bytes:
    content = bytearray()
    for chunk in read_chunks(file):
        content += chunk
        limits.check_document_size(file, len(content))
    return bytes(content)


def read_text(file: InputFile) -> str:
    return "".join(_decode(file, iter([read_bytes(file)])))


def read_head(file: InputFile) -> str:
    """The start of the text, for recognising formats: undecodable bytes are left for the reader to refuse."""
    chunk = next(read_chunks(file, HEAD_BYTES), b"")
    text = chunk.decode(_encoding(file, chunk), "replace").replace("\r\n", "\n").replace("\r", "\n")
    return text[: text.rfind("\n") + 1] or text if len(chunk) == HEAD_BYTES else text


def read_blocks(file: InputFile) -> Iterator[tuple[int, bytes]]:
    """Yield UTF-8 blocks of whole lines, all ending in a line feed, each after its first line's number."""
    line, rest = 1, b""
    for text in _decode(file, read_chunks(file)):
        data = rest + text.encode()
        first_end = data.find(b"\n")
        limits.check_line_size(file, len(data) if first_end < 0 else first_end, line)
        end = data.rfind(b"\n") + 1
        block, rest = data[:end], data[end:]
        if block:
            yield line, block
            line += block.count(b"\n")
    if rest:
        yield line, rest + b"\n"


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


def _decode(file: InputFile, chunks: Iterator[bytes]) -> Iterator[str]:
    first = next(chunks, b"")
    encoding = _encoding(file, first)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line, text = 1, ""
    for chunk in chain([first], chunks, [b""]):
        line += text.count("\n")
        try:
            text = decoder.decode(chunk, final=not chunk)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].count(b"\n")
            raise file.error(f"The text is not valid {encoding.upper()}", _ENCODING_REMEDY, line) from None
        if "\0" in text:
            line += text.count("\n", 0, text.index("\0"))
            cause = "The file holds NUL bytes: it is binary, or UTF-16 without a byte-order mark"
            raise file.error(cause, _ENCODING_REMEDY, line)
        # Files that were joined end to end keep their byte-order marks.
        yield text.replace("\ufeff", "")

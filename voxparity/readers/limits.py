"""Limits on input, far above real use. docs/formats.md states them."""

from voxparity.readers.inputs import InputFile

MEGABYTE = 1 << 20

MAX_LINE_BYTES = 16 * MEGABYTE
MAX_DOCUMENT_BYTES = 256 * MEGABYTE  # For formats that are parsed whole.
MAX_NESTING = 100
MAX_COLUMNS = 2_000
MAX_EXPANSION = 250  # Transcripts compress 3 to 40 times.
EXPANSION_ALLOWANCE_BYTES = 32 * MEGABYTE


def check_expansion(file: InputFile, packed_bytes: int, unpacked_bytes: int) -> None:
    if unpacked_bytes > max(EXPANSION_ALLOWANCE_BYTES, MAX_EXPANSION * packed_bytes):
        raise file.error(
            f"The file unpacks to over {MAX_EXPANSION} times its size, which is the limit",
            "Check that it is the right file, and give it uncompressed",
        )


def check_document_size(file: InputFile, size_bytes: int) -> None:
    if size_bytes > MAX_DOCUMENT_BYTES:
        raise file.error(
            f"The file holds over {MAX_DOCUMENT_BYTES // MEGABYTE} MB, the limit for its format",
            "Split it, or save it as CSV, JSON Lines or Parquet",
        )


def check_line_size(file: InputFile, size_bytes: int, line: int) -> None:
    if size_bytes > MAX_LINE_BYTES:
        raise file.error(
            f"The line is longer than the limit of {MAX_LINE_BYTES // MEGABYTE} MB",
            "Check that this is a text file with one record a line",
            line,
        )


def check_column_count(file: InputFile, count: int, line: int | None = None) -> None:
    if count > MAX_COLUMNS:
        raise file.error(
            f"The table has more than the limit of {MAX_COLUMNS:,} columns",
            "Give one row for each utterance, with the same columns in every row",
            line,
        )


def check_nesting(file: InputFile, depth: int, line: int | None = None) -> None:
    if depth > MAX_NESTING:
        raise file.error(
            f"The content is nested deeper than the limit of {MAX_NESTING} levels",
            "Check that it is the right file",
            line,
        )

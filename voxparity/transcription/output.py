"""Writes the hypothesis file."""

import csv
import io
import os
from pathlib import Path
from typing import Any

from voxparity.errors import InputError

COLUMNS = ("id", "split", "corpus", "episode", "channel", "start", "end", "hypothesis", "status")


def prepare_output(path: Path) -> None:
    """Fail before the long work, not after it."""
    if path.is_dir() or path.suffix.lower() != ".csv":
        raise InputError("the hypotheses are written as CSV", "Name a file that ends in .csv", path)
    path.parent.mkdir(parents=True, exist_ok=True)


def write_hypotheses(rows: list[dict[str, Any]], path: Path) -> None:
    """Replace the file in one step, and only if its content changes."""
    columns = [column for column in COLUMNS if any(row.get(column) is not None for row in rows)]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_as_text(row.get(column)) for column in columns] for row in rows)
    content = text.getvalue().encode()
    if path.is_file() and path.read_bytes() == content:
        return
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _as_text(cell: Any) -> Any:
    """A leading space, which our readers drop, keeps a spreadsheet from taking the cell for a formula."""
    return f" {cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell

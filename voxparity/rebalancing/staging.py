"""Output that appears whole or not at all, and never takes the place of a user's folder."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from voxparity.errors import InputError

# Lists the files of an exported folder, which a later export may replace.
CONTENTS = ".voxparity-export"


@contextmanager
def staged_file(output: Path) -> Iterator[Path]:
    if output.exists() and not output.is_file():
        raise InputError("the output is not a file", "Give `-o` a file's name", output)
    with _workspace(output) as workspace:
        yield workspace / output.name
        (workspace / output.name).replace(output.resolve())


@contextmanager
def staged_folder(output: Path) -> Iterator[Path]:
    with _workspace(output) as workspace:
        if output.exists() and not (output.is_dir() and _holds_only_an_export(output)):
            raise InputError(
                "the output exists and holds something other than an earlier subset",
                "Give `-o` a new or empty folder",
                output,
            )
        folder, target = workspace / "new", output.resolve()
        folder.mkdir()
        yield folder
        (folder / CONTENTS).write_text(_describe(folder), encoding="utf-8")
        if target.exists():
            target.rename(workspace / "old")
        folder.rename(target)


@contextmanager
def _workspace(output: Path) -> Iterator[Path]:
    """A hidden folder beside the output, so that moving out of it is atomic."""
    try:
        parent = output.resolve().parent
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".voxparity-", dir=parent) as workspace:
            yield Path(workspace)
    except (OSError, duckdb.IOException) as error:
        cause = f"the output cannot be written ({getattr(error, 'strerror', None) or error})"
        raise InputError(cause, "Free some space, or choose another place with `-o`", output) from error


def _describe(folder: Path) -> str:
    files = sorted(file for file in folder.iterdir() if file.name != CONTENTS)
    return "".join(f"{file.name} {file.stat().st_size}\n" for file in files)


def _holds_only_an_export(folder: Path) -> bool:
    listing = folder / CONTENTS
    return _describe(folder) == (listing.read_text(encoding="utf-8") if listing.is_file() else "")

"""Lists what a folder or a glob holds, less what is plainly not data."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from voxparity.database import AUDIO_EXTENSIONS
from voxparity.errors import InputError
from voxparity.readers.formats.kaldi import is_kaldi_directory
from voxparity.run_record import DEMO_CORPUS_FOLDER, published_run

_HIDDEN = (".", "~$", "__MACOSX", "__pycache__")
_OTHER_SUFFIXES = (
    "md|rst|pdf|html?|png|jpe?g|svg|dtd|pfsx|py|sh|pl|ipynb|ya?ml|log|ini|db|mkv|avi|mov|npy|ark|scp"
)
_NOT_DATA = re.compile(
    r"^((readme|lisez-?moi)([-_. ].*)?|(licen[cs]e|copying|disclaimer|changelog)(\.txt|-[^.]*)?)$"
    rf"|\.({_OTHER_SUFFIXES}|{'|'.join(AUDIO_EXTENSIONS)})$",
    re.IGNORECASE,
)


def list_paths(root: Path) -> dict[Path, bool]:
    """Files and Kaldi directories, each with whether a glob matched it directly."""
    matched = [root] if root.is_dir() else _matches(root)
    if not matched:
        is_pattern = re.search(r"[*?]", str(root))
        cause = "No file matches this pattern" if is_pattern else "There is no such file or folder"
        raise InputError(cause, "Check the path", root)
    visited: set[Path] = set()
    paths: dict[Path, bool] = {}
    for path in matched:
        if path.is_dir():
            paths |= dict.fromkeys(_walk(path, visited), False)
        elif (
            path.is_file()
            and _is_data(path.name)
            and path not in _published(path.parent) | _published(path.parent.parent)
        ):
            paths.setdefault(path, True)
    return paths


def _matches(pattern: Path) -> list[Path]:
    # Brackets in the name of a folder that exists are part of the name.
    start = next(parent for parent in pattern.absolute().parents if parent.is_dir())
    rest = str(pattern.absolute().relative_to(start))
    return sorted(start / found for found in glob.glob(rest, root_dir=start, recursive=True))  # noqa: PTH207


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    # Links may lead to one folder twice, or in a circle.
    if folder.resolve() in visited:
        return
    visited.add(folder.resolve())
    if is_kaldi := is_kaldi_directory(folder):
        yield folder
    published = _published(folder) | _published(folder.parent)
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir():
            # Kaldi's subfolders are parts and backups of the directory itself.
            is_demo = entry.name == DEMO_CORPUS_FOLDER and _published(folder)
            if not (is_kaldi or is_demo or entry.name.startswith(_HIDDEN)):
                yield from _walk(Path(entry.path), visited)
        elif (
            _is_data(entry.name)
            and Path(entry.path) not in published
            and (entry.is_file() or entry.is_symlink())
            and ("." in entry.name or not is_kaldi)
        ):
            yield Path(entry.path)


def _is_data(name: str) -> bool:
    return not name.startswith(_HIDDEN) and not _NOT_DATA.search(name)


def _published(folder: Path) -> set[Path]:
    """The files that an audit wrote here. Any others in an output folder are the user's."""
    return {folder / name for name in (published_run(folder) or {}).get("outputs", ())}

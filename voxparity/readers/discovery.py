"""Finds the input files of a source."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from voxparity.database import AUDIO_EXTENSIONS
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers.formats.kaldi import is_kaldi_directory
from voxparity.readers.inputs import Format, InputFile, Purpose, unwrapped
from voxparity.readers.registry import FORMAT_ALIASES, FORMATS, choose_format, formats_with_suffix
from voxparity.readers.selection import Skip, select
from voxparity.study.sources import Source

_HIDDEN = (".", "~$", "__MACOSX", "__pycache__")
_OTHER_SUFFIXES = (
    "md|rst|pdf|docx?|html?|png|jpe?g|svg|dtd|pfsx|py|sh|pl|ipynb|ya?ml|log|ini|db|mkv|avi|mov|npy|ark"
)
_NOT_DATA = re.compile(
    r"^(readme|lisez-?moi|licen[cs]e|copying|disclaimer|changelog)([-_. ].*)?$"
    rf"|\.({_OTHER_SUFFIXES}|{'|'.join(AUDIO_EXTENSIONS)})$",
    re.IGNORECASE,
)
# Suffixes that say what a file is for, and nothing about its format.
_PURPOSE_SUFFIXES = {".ref": "reference", ".hyp": "hypothesis"}
_USES = {"reference": "as a reference", "hypothesis": "with --hyp", "metadata": "with --meta"}


def discover(source: Source, purpose: Purpose, findings: list[Finding]) -> list[InputFile]:
    """A file that is named must be usable. In a folder or a glob, others are skipped with a finding."""
    root = Path(source.path)
    if os.path.isfile(root) or is_kaldi_directory(root):  # noqa: PTH113
        return [_named_file(root, source, purpose)]
    if root.exists() and not root.is_dir():
        raise InputError(
            "This is a pipe or a device, which cannot be read twice", "Save it as a file first", root
        )
    skips: list[Skip] = []
    candidates = []
    for path, is_matched in _paths(source):
        file = InputFile(path, "", purpose, source, ())
        found = _listed_format(file, is_matched)
        if found and purpose in found.purposes:
            candidates.append(_as_format(file, found))
        elif found:
            skips.append(Skip(file, "info", f"are {found.name} files, which are read {_uses(found)}"))
        else:
            skips.append(
                Skip(file, "warning", "are in no known format; name the file itself, or set `format`")
            )
    files = select(candidates, skips)
    if not files:
        reason = f": those here {skips[0].reason}" if skips else ""
        raise InputError(f"There is no file to read {_USES[purpose]}{reason}", "Check the path", source.path)
    findings.extend(_findings(skips))
    return files


def _named_file(path: Path, source: Source, purpose: Purpose) -> InputFile:
    if (
        path.name == "text"
        and purpose == "reference"
        and not source.format
        and is_kaldi_directory(path.parent)
    ):
        path = path.parent
    file = InputFile(path, "", purpose, source, ())
    found = FORMATS["kaldi"] if path.is_dir() else _stated_format(source) or choose_format(file)
    if not found:
        is_workbook = path.suffix.lower() in (".xls", ".ods", ".numbers")
        remedy = "Save it as .xlsx or CSV" if is_workbook else f"Set `format` to one of {', '.join(FORMATS)}"
        raise file.error("The format is not known from the file's name or content", remedy)
    if purpose not in found.purposes:
        raise file.error(f"A {found.name} file is not read {_USES[purpose]}", f"Give it {_uses(found)}")
    return _as_format(file, found)


def _paths(source: Source) -> Iterator[tuple[Path, bool]]:
    """Files and Kaldi directories, each with whether a glob matched it directly."""
    root = Path(source.path)
    matched = [root] if root.is_dir() else sorted(map(Path, glob.glob(source.path, recursive=True)))  # noqa: PTH207
    if not matched:
        what = (
            "No file matches this pattern"
            if re.search(r"[*?]", source.path)
            else "There is no such file or folder"
        )
        raise InputError(what, "Check the path", source.path)
    seen: set[str] = set()
    for path in matched:
        if path.is_dir():
            yield from ((found, False) for found in _walk(path, seen))
        elif _is_data(path.name) and not _is_published(path) and _is_new(path, seen):
            yield path, True


def _walk(folder: Path, seen: set[str]) -> Iterator[Path]:
    if not _is_new(folder, seen) or _is_output(folder):
        return
    if is_kaldi_directory(folder):
        yield folder
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(
            f"The folder cannot be listed: {error.strerror}", "Check its permissions", folder
        ) from None
    for entry in entries:
        path = Path(entry.path)
        if entry.is_dir() and not entry.name.startswith(_HIDDEN):
            yield from _walk(path, seen)
        elif _is_data(entry.name) and (entry.is_file() or not path.exists()) and _is_new(path, seen):
            yield path


def _is_new(path: Path, seen: set[str]) -> bool:
    """Links and overlapping matches may lead to one place twice."""
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(
            f"The file cannot be read: {error.strerror}", "Mend or remove the link", path
        ) from None
    place = f"{status.st_dev}/{status.st_ino}" if status.st_ino else str(path.resolve())
    is_new = place not in seen
    seen.add(place)
    return is_new


def _is_data(name: str) -> bool:
    return not name.startswith(_HIDDEN) and not _NOT_DATA.search(name)


def _is_output(folder: Path) -> bool:
    return (folder / "run.json").exists() and (folder / "warehouse.duckdb").exists()


def _is_published(path: Path) -> bool:
    return (
        _is_output(path.parent)
        if path.name == "run.json"
        else path.parent.name == "tables" and _is_output(path.parent.parent)
    )


def _listed_format(file: InputFile, is_matched: bool) -> Format | None:
    if file.path.is_dir():
        return FORMATS["kaldi"]
    stated, by_suffix = _stated_format(file.source), formats_with_suffix(file)
    if stated:
        return stated if is_matched or not by_suffix or stated in by_suffix else choose_format(file)
    name = unwrapped(file.path)
    is_meant = is_matched or name.name == "text" or _PURPOSE_SUFFIXES.get(name.suffix) == file.purpose
    return choose_format(file) if by_suffix or is_meant else None


def _stated_format(source: Source) -> Format | None:
    if not source.format:
        return None
    name = source.format.lower().lstrip(".").replace("-", "_")
    if found := FORMATS.get(FORMAT_ALIASES.get(name, name)):
        return found
    raise InputError(
        f"There is no format {source.format!r}", f"Set `format` to one of {', '.join(FORMATS)}", source.path
    )


def _as_format(file: InputFile, found: Format) -> InputFile:
    return replace(file, format=found.name, members=found.members(file.path))


def _uses(found: Format) -> str:
    return " or ".join(_USES[purpose] for purpose in found.purposes)


def _findings(skips: list[Skip]) -> Iterator[Finding]:
    by_reason: dict[str, list[Skip]] = {}
    for skip in skips:
        by_reason.setdefault(skip.reason, []).append(skip)
    for reason, [first, *others] in by_reason.items():
        yield first.file.finding(
            first.severity, "files_skipped", f"Skipped files that {reason}.", 1 + len(others)
        )

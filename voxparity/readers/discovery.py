"""Finds the input files of a source."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers.formats.kaldi import is_kaldi_directory
from voxparity.readers.inputs import Format, InputFile, Purpose, unwrapped
from voxparity.readers.registry import FORMAT_ALIASES, FORMATS, choose_format, formats_with_suffix
from voxparity.readers.selection import Skip, select
from voxparity.readers.walking import list_paths
from voxparity.study.sources import Source

# Suffixes that say what a file is for, and nothing about its format.
_PURPOSE_SUFFIXES = {".ref": "reference", ".hyp": "hypothesis"}
_USES = {"reference": "as a reference", "hypothesis": "with --hyp", "metadata": "with --meta"}


def discover(source: Source, purpose: Purpose, findings: list[Finding]) -> list[InputFile]:
    """A file that is named must be usable. In a folder or a glob, others are skipped with a finding."""
    root = Path(source.path)
    try:
        files = (
            [_named_file(root, source, purpose)]
            if root.is_file()
            else _listed_files(root, source, purpose, findings)
        )
    except OSError as error:
        cause = f"The path cannot be read: {error.strerror}"
        raise InputError(cause, "Check its name and permissions", error.filename or root) from None
    for file in files:
        if re.search("[\ud800-\udfff]", name := str(file.path)):
            raise InputError(
                "The file's name is not valid UTF-8", "Rename it", name.encode(errors="replace").decode()
            )
    return files


def _listed_files(root: Path, source: Source, purpose: Purpose, findings: list[Finding]) -> list[InputFile]:
    if root.exists() and not root.is_dir():
        raise InputError(
            "This is a pipe or a device, which cannot be read twice", "Save it as a file first", root
        )
    skips: list[Skip] = []
    candidates = []
    for path, is_matched in list_paths(root).items():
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
    is_kaldi_text = path.name == "text" and is_kaldi_directory(path.parent)
    if is_kaldi_text and purpose == "reference" and not source.format:
        path = path.parent
    file = InputFile(path, "", purpose, source, ())
    found = FORMATS["kaldi"] if path.is_dir() else _stated_format(source) or choose_format(file)
    if found and found.name == "kaldi" and not path.is_dir():
        raise file.error(
            "A Kaldi corpus is a directory", "Give the directory, or set `format: id_text` for one file"
        )
    if not found:
        is_workbook = path.suffix.lower() in (".xls", ".ods", ".numbers")
        remedy = "Save it as .xlsx or CSV" if is_workbook else f"Set `format` to one of {', '.join(FORMATS)}"
        raise file.error("The format is not known from the file's name or content", remedy)
    if purpose not in found.purposes:
        raise file.error(f"A {found.name} file is not read {_USES[purpose]}", f"Give it {_uses(found)}")
    return _as_format(file, found)


def _listed_format(file: InputFile, is_matched: bool) -> Format | None:
    if file.path.is_dir():
        return FORMATS["kaldi"]
    stated, by_suffix = _stated_format(file.source), formats_with_suffix(file)
    if stated and stated.name != "kaldi":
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

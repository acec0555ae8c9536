"""Finds the input files of a source."""

import glob
from dataclasses import replace
from pathlib import Path

from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers.inputs import InputFile, Purpose
from voxparity.readers.registry import choose_format, formats_with_suffix
from voxparity.study.sources import Source


def discover(source: Source, purpose: Purpose, findings: list[Finding]) -> list[InputFile]:
    root = Path(source.path)
    paths = (
        [root]
        if root.is_file()
        else sorted(root.rglob("*"))
        if root.is_dir()
        else sorted(map(Path, glob.glob(source.path, recursive=True)))
    )
    files = [InputFile(path, "", purpose, source, (path,)) for path in paths if path.is_file()]
    chosen = [(file, choose_format(file)) for file in files if root.is_file() or formats_with_suffix(file)]
    found = [replace(file, format=kind.name) for file, kind in chosen if kind]
    if not found:
        raise InputError("There is no readable file here", "Check the path", source.path)
    return found

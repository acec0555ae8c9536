"""Chooses among a folder's readable files, so that no speech counts twice and no side file counts as speech."""

import re
from collections import defaultdict
from dataclasses import replace
from enum import IntEnum
from pathlib import Path
from typing import Literal, NamedTuple

from voxparity.errors import InputError
from voxparity.readers.decoding import read_head
from voxparity.readers.inputs import InputFile, unwrapped
from voxparity.readers.registry import FORMAT_PREFERENCE, FORMATS
from voxparity.readers.tables.delimited import find_layout
from voxparity.readers.tables.names import UnknownTableError, name_columns

_TABLES = ("csv", "xlsx", "parquet", "jsonl")
_CORPUS_FORMATS = ("kaldi", "lhotse", "lhotse_cuts", "common_voice")
_TIMED_OUTPUTS = ("ctm", "whisper", "whisper_tsv", "vtt", "srt")
_RELEASE_SPLITS = ("train", "dev", "test")
_RELEASE_TABLES = {*_RELEASE_SPLITS, "validated", "invalidated", "other", "reported", "clip_durations"}
_RELEASE_TABLES |= {"validated_sentences", "unvalidated_sentences"}
_STM_VARIANT = re.compile(r"\.(ne|spk)(?=\.|$)")


class _Fit(IntEnum):
    """How surely a file holds what is asked for. Only a folder's best are read."""

    UNLIKELY = 0
    OTHER_SIDE = 1  # Hypotheses among references, or the reverse.
    POSSIBLE = 2
    LIKELY = 3
    SURE = 4


class Skip(NamedTuple):
    file: InputFile
    severity: Literal["info", "warning"]
    reason: str  # Completes "files that ...".


def select(files: list[InputFile], skips: list[Skip]) -> list[InputFile]:
    if len(files) > 1:
        for rule in (
            _without_members,
            _one_view_of_releases,
            _one_stm_of_each,
            _without_side_files,
            _one_output_of_each,
        ):
            files = rule(files, skips)
    return sorted(files, key=lambda file: file.path)


def _without_members(files: list[InputFile], skips: list[Skip]) -> list[InputFile]:
    members = {member for file in files for member in file.members if member != file.path}
    return [file for file in files if file.path not in members]


def _one_view_of_releases(files: list[InputFile], skips: list[Skip]) -> list[InputFile]:
    """Common Voice's `validated.tsv` holds its train, dev and test clips again."""
    releases: dict[Path, set[str]] = defaultdict(set)
    for file in files:
        if file.format == "common_voice" and read_head(file).strip().count("\n"):
            releases[file.path.parent].add(unwrapped(file.path).stem)
    kept = []
    for file in files:
        name, filled = unwrapped(file.path).stem, releases.get(file.path.parent)
        if not filled or name not in _RELEASE_TABLES or not filled & {*_RELEASE_SPLITS, "validated"}:
            kept.append(file)
        elif name in _RELEASE_SPLITS:
            constants = {"split": name} | file.source.constants
            kept.append(replace(file, source=file.source.model_copy(update={"constants": constants})))
        elif name == "validated" and not filled & set(_RELEASE_SPLITS):
            kept.append(file)
        else:
            skips.append(
                Skip(file, "info", "repeat a Common Voice release's splits, or hold clips outside them")
            )
    return kept


def _one_stm_of_each(files: list[InputFile], skips: list[Skip]) -> list[InputFile]:
    """`a.ne.stm`, `a.spk.stm` and `a.stm.filt` repeat `a.stm`, as does a gzipped copy of any file."""
    firsts: dict[tuple[Path, str], InputFile] = {}
    for file in sorted(files, key=lambda file: (len(file.path.name), file.path)):
        name = unwrapped(file.path).name
        key = file.path.parent, _STM_VARIANT.sub("", name) if file.format == "stm" else name
        if firsts.setdefault(key, file) is not file:
            skips.append(
                Skip(file, "info", "are filtered, compressed or further annotated copies of another")
            )
    return list(firsts.values())


def _one_output_of_each(files: list[InputFile], skips: list[Skip]) -> list[InputFile]:
    """Whisper writes each recording's text five times over."""
    if files[0].purpose != "hypothesis":
        return files
    richest: dict[str, int] = {}
    for file in files:
        if file.format in _TIMED_OUTPUTS:
            rank = FORMAT_PREFERENCE.index(file.format)
            richest[file.episode] = min(rank, richest.get(file.episode, rank))
    kept = []
    for file in files:
        if FORMAT_PREFERENCE.index(file.format) > richest.get(file.episode, len(FORMAT_PREFERENCE)):
            skips.append(Skip(file, "info", "repeat a recording's output in a poorer format"))
        else:
            kept.append(file)
    return kept


def _without_side_files(files: list[InputFile], skips: list[Skip]) -> list[InputFile]:
    """Beside files of speech, a table of speakers or a page of notes is not more speech."""
    purpose = files[0].purpose
    if purpose == "metadata" or files[0].source.format:
        return files
    judge = _as_reference if purpose == "reference" else _as_hypothesis
    fits = {file.path: judge(file) for file in files if file.format != "uem"}
    best = max(fits.values(), default=_Fit.SURE)
    for file in files:
        if fits.get(file.path, best) == _Fit.OTHER_SIDE < best:
            other = "a recogniser's output" if purpose == "reference" else "a corpus"
            skips.append(Skip(file, "info", f"hold {other}"))
        elif fits.get(file.path, best) < best:
            reason = "are notes, or tables without speech; give a table of speakers with --meta"
            skips.append(Skip(file, "warning", reason))
    return [file for file in files if fits.get(file.path, best) == best]


def _as_reference(file: InputFile) -> _Fit:
    if file.format not in _TABLES or (names := _column_names(file)) is None:
        return _Fit.LIKELY if file.format == "text" else _Fit.SURE
    if "reference" in names or (names & {"speaker", "gender"} and names & {"start", "errors"}):
        return _Fit.SURE
    if "hypothesis" in names:
        return _Fit.OTHER_SIDE
    return _Fit.POSSIBLE if names & {"start", "duration", "words"} else _Fit.UNLIKELY


def _as_hypothesis(file: InputFile) -> _Fit:
    if file.format not in _TABLES or (names := _column_names(file)) is None:
        return _Fit.OTHER_SIDE if file.format in _CORPUS_FORMATS else _Fit.SURE
    if "hypothesis" in names:
        return _Fit.SURE
    # Text beside gender is what people said, not what a recogniser heard.
    return _Fit.UNLIKELY if "reference" not in names else _Fit.OTHER_SIDE if "gender" in names else _Fit.SURE


def _column_names(file: InputFile) -> set[str] | None:
    """None for a table that is empty or cannot be read, so that reading it says what is wrong."""
    file = replace(file, purpose="metadata")
    try:
        if file.format != "csv":
            return next((set(batch.column_names) for batch in FORMATS[file.format].read(file, [])), None)
        head = read_head(file)
        if layout := find_layout(file, head):
            return set(name_columns(layout.header.names, file, None).positions)
        return set() if head.strip() and "\0" not in head else None
    except UnknownTableError:
        return set()
    except InputError:
        return None

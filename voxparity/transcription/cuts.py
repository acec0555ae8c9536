"""Finds each segment's stretch of audio, and the names under which its hypothesis joins back."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any

from voxparity.database import AUDIO_EXTENSIONS, Database, fetch_rows
from voxparity.errors import InputError
from voxparity.study.recognisers import Recogniser

MEDIA_SUFFIXES = {
    f".{name}" for name in (*AUDIO_EXTENSIONS, "mkv", "mka", "mov", "avi", "mpg", "wma", "oga", "au")
}

# Channels are kept apart only where the reference file uses several. They count from 0 if any is called 0.
SEGMENTS = """
with spoken as (
    select *, try_cast(channel_number(channel) as int) as side,
        least(min(side) over same_file, 1) as first_side, max(side) over same_file as last_side
    from segments where kind = 'speech' and split is distinct from 'train'
    window same_file as (partition by file)
)
select file, line, id, split, corpus, episode, channel, start, "end", duration, speaker, audio,
    if(last_side > first_side, side - first_side, null) as channel_index
from spoken order by segment
"""


@dataclass(frozen=True)
class Cut:
    """A stretch of one audio file. With no `end` it runs to the file's, and with no `channel` all are mixed."""

    audio: str
    start: float
    end: float | None
    channel: int | None
    speaker: str | None
    duration: float | None = None  # As the reference states it, which shows up a truncated file.


@dataclass(frozen=True)
class Request:
    """One row of the output: its joining columns, its audio if any was found, and its place in the reference."""

    names: dict[str, Any]
    cut: Cut | None
    file: str
    line: int | None


def list_requests(db: Database, recogniser: Recogniser) -> list[Request]:
    """What there is to transcribe. A reference file that has no audio at all is passed over."""
    folder = None if recogniser.audio is None else _AudioFolder(Path(recogniser.audio))
    segments = fetch_rows(db, SEGMENTS)
    cuts = [_find_cut(segment, folder) for segment in segments]
    heard_files = {segment["file"] for segment, cut in zip(segments, cuts, strict=True) if cut}

    # Untimed turns in one recording cannot be cut apart, so they share one text.
    sharers = Counter((cut.audio, cut.channel) for cut in cuts if cut and cut.end is None)

    requests: dict[tuple[Any, ...], Request] = {}
    for segment, cut in zip(segments, cuts, strict=True):
        if segment["file"] not in heard_files:
            continue
        is_shared = cut is not None and cut.end is None and sharers[cut.audio, cut.channel] > 1
        names = _name(segment, is_shared)
        if cut and (is_shared or tuple(names.items()) in requests):
            cut = replace(cut, speaker=None)
        requests[tuple(names.items())] = Request(names, cut, segment["file"], segment["line"])
    return list(requests.values())


def _name(segment: dict[str, Any], is_shared: bool) -> dict[str, Any]:
    if segment["id"] is not None and not is_shared:
        return {column: segment[column] for column in ("id", "split", "corpus")}
    names = {"episode": segment["audio"] or segment["episode"], "channel": segment["channel"]}
    return (
        names
        if is_shared or segment["end"] is None
        else names | {"start": segment["start"], "end": segment["end"]}
    )


def _find_cut(segment: dict[str, Any], folder: "_AudioFolder | None") -> Cut | None:
    audio, start, end = segment["audio"], segment["start"], segment["end"]
    if folder is not None:
        audio = folder.find(audio) or folder.find(segment["episode"])
        if audio is None:
            # A file that is named after the id holds that segment alone.
            audio, start, end = folder.find(segment["id"]), None, None
    if audio is None:
        return None
    end = None if start is None else end
    return Cut(audio, start or 0.0, end, segment["channel_index"], segment["speaker"], segment["duration"])


class _AudioFolder:
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError("there is no such audio folder", "Check `audio`", folder)
        self.by_stem: dict[str, list[Path]] = defaultdict(list)
        for path in sorted(folder.rglob("*")):
            if path.suffix.lower() in MEDIA_SUFFIXES:
                self.by_stem[path.stem].append(path)

    def find(self, name: str | None) -> str | None:
        """The file of this name, extension aside. Among namesakes, the one whose folder or extension agrees."""
        if name is None:
            return None
        wanted = PurePath(name.replace("\\", "/"))
        found = self.by_stem.get(wanted.stem if wanted.suffix.lower() in MEDIA_SUFFIXES else wanted.name, [])
        found = [path for path in found if path.parent.name == wanted.parent.name] or found
        found = [path for path in found if path.name == wanted.name] or found
        if len(found) > 1:
            raise InputError(
                f"both this file and {found[1]} could be the audio of {name!r}",
                "Keep one of them in the audio folder, or give the reference an `audio` column",
                found[0],
            )
        return str(found[0]) if found else None

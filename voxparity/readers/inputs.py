"""An input file, and what a format must provide to read one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pyarrow as pa

from voxparity.database import AUDIO_EXTENSIONS
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.study.sources import Source

Purpose = Literal["reference", "hypothesis", "metadata"]
EVERY_PURPOSE: tuple[Purpose, ...] = ("reference", "hypothesis", "metadata")

# Added by gzip and by NIST's filters, after the suffix that names the format.
_WRAPPERS = re.compile(r"(\.filt)?(\.gz)?$", re.IGNORECASE)
_AUDIO_SUFFIX = re.compile(rf"\.({'|'.join(AUDIO_EXTENSIONS)})(\.words)?$", re.IGNORECASE)


def unwrapped(path: Path) -> Path:
    """The file's name without `.gz` or `.filt`."""
    return Path(_WRAPPERS.sub("", path.name, count=1))


def recording_name(audio: str) -> str:
    """An audio file's name without folder or extension."""
    return _AUDIO_SUFFIX.sub("", re.split(r"[/\\]", audio)[-1])


@dataclass(frozen=True)
class InputFile:
    """One file or Kaldi directory. `members` are all the files whose bytes affect its records."""

    path: Path
    format: str
    purpose: Purpose
    source: Source
    members: tuple[Path, ...]

    @property
    def episode(self) -> str:
        """The episode of a file that holds just one: `news.mp3.json` is `news`."""
        return recording_name(unwrapped(self.path).stem)

    @property
    def text_column(self) -> str:
        return "hypothesis" if self.purpose == "hypothesis" else "reference"

    def error(self, cause: str, remedy: str, line: int | None = None) -> InputError:
        return InputError(cause, remedy, self.path, None if line is None else int(line))

    def finding(
        self,
        severity: Literal["info", "warning"],
        code: str,
        message: str,
        count: int = 1,
        line: int | None = None,
        example: str | None = None,
    ) -> Finding:
        place = None if line is None else int(line)
        return Finding(severity, code, message, int(count), str(self.path), place, example)


@dataclass(frozen=True)
class Format:
    """`read` yields batches under the record's column names; their cells may still be raw text."""

    name: str
    suffixes: tuple[str, ...]
    purposes: tuple[Purpose, ...]
    read: Callable[[InputFile, list[Finding]], Iterator[pa.Table]]
    # Knows the format by the start of the text, where the suffix is shared or says nothing.
    recognises: Callable[[InputFile, str], bool] = lambda file, head: False
    members: Callable[[Path], tuple[Path, ...]] = lambda path: (path,)


def quoted(value: object) -> str:
    """A piece of input, short enough for a message."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")

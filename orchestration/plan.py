"""What an audit will read, and the keys under which its work is kept."""

import hashlib
import json
import time
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

from voxparity import __version__
from voxparity.corpus.inputs import Inputs, find_inputs
from voxparity.errors import InputError
from voxparity.readers import InputFile
from voxparity.study.model import Study
from voxparity.study.operation import OperationSettings
from voxparity.study.people import PeopleSettings
from voxparity.study.scoring import ScoringSettings

PACKAGES = ("voxparity", "voxparity.assets", "voxparity.expectations", "voxparity.orchestration")
LIBRARIES = (
    *("dagster", "dbt-core", "dbt-duckdb", "duckdb", "great-expectations", "jiwer"),
    *("numpy", "pyarrow", "rapidfuzz", "scipy", "unicode-rbnf"),
)


def key_of(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:32]


def package_folder(name: str) -> Path:
    return Path(str(files(name)))


def folder_key(folder: Path) -> str:
    sources = sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return key_of(
        [(path.relative_to(folder), hashlib.sha256(path.read_bytes()).hexdigest()) for path in sources]
    )


@cache
def versions() -> dict[str, str]:
    """`code` changes with any edit to voxparity, so that no cached work outlives the code that made it."""
    code = key_of([folder_key(package_folder(name)) for name in (*PACKAGES, "voxparity.dbt_project")])
    return {"voxparity": __version__, "code": code} | {name: version(name) for name in LIBRARIES}


def signature(path: Path) -> tuple[int, int]:
    """Changes when a file is written to, and costs no reading."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns


@dataclass(frozen=True)
class Content:
    sha256: str
    signature: tuple[int, int]


class Plan:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.inputs: Inputs = find_inputs(study)
        self._contents: dict[Path, Content] = {}

    def content(self, path: Path) -> Content:
        if path not in self._contents:
            try:
                before = signature(path)
                with path.open("rb") as stream:
                    self._contents[path] = Content(hashlib.file_digest(stream, "sha256").hexdigest(), before)
            except OSError as error:
                raise InputError(
                    f"the file cannot be read: {error.strerror}", "Check its path and rights", path
                ) from error
        return self._contents[path]

    def file_key(self, file: InputFile) -> str:
        options = file.source.model_dump(exclude={"path"})
        contents = [(member, self.content(member).sha256) for member in file.members]
        return key_of(versions(), file.path, file.format, file.purpose, options, contents)

    @cached_property
    def corpus_key(self) -> str:
        """Covers everything that decides which segments there are and how they are scored."""
        settings = self.study.model_dump(
            include={*PeopleSettings.model_fields, *ScoringSettings.model_fields}
        )
        return key_of(
            [(self.file_key(entry.file), entry.is_training, entry.corpus) for entry in self.inputs.corpus],
            [self.file_key(file) for file in self.inputs.meta],
            {name: value for name, value in settings.items() if not name.startswith("role_")},
            self.study.glm and self.content(Path(self.study.glm)).sha256,
        )

    def system_key(self, name: str, files: list[InputFile] | None) -> str:
        return key_of(self.corpus_key, name, files and [self.file_key(file) for file in files])

    @cached_property
    def key(self) -> str:
        """Equal keys give equal results. Audio is not hashed here, so a study that decodes it never repeats a key."""
        return key_of(
            self.corpus_key,
            [self.system_key(*system) for system in self.inputs.systems.items()],
            self.study.model_dump(exclude=set(OperationSettings.model_fields)),
            self.inputs.findings,
            time.time_ns() if self.study.recognisers else None,
        )

    def partitions(self) -> dict[str, list[InputFile]]:
        """The files of each corpus and of each system. Metadata belong to every corpus."""
        partitions: dict[str, list[InputFile]] = {}
        for entry in self.inputs.corpus:
            name = entry.file.source.constants.get("corpus") or entry.corpus
            name = name or ("train" if entry.is_training else "references")
            partitions.setdefault(f"corpus/{name}", list(self.inputs.meta)).append(entry.file)
        systems = self.inputs.systems | {name: [] for name in self.study.recognisers}
        return partitions | {f"system/{name}": files for name, files in systems.items()}

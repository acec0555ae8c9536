"""Lists the files that a study names."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers import InputFile, Purpose, discover
from voxparity.study.model import Study
from voxparity.study.sources import Source
from voxparity.study.system_names import name_systems

Finder = Callable[[Source, Purpose, list[Finding]], list[InputFile]]

# Names that programs give a file while they are still writing it.
UNFINISHED_SUFFIXES = (".part", ".partial", ".tmp", ".crdownload", "~")


@dataclass(frozen=True)
class CorpusFile:
    file: InputFile
    is_training: bool = False
    corpus: str | None = None  # For rows that state none: the name of the folder that was given.


@dataclass
class Inputs:
    corpus: list[CorpusFile]
    meta: list[InputFile] = field(default_factory=list)
    systems: dict[str, list[InputFile]] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def files(self) -> Iterator[InputFile]:
        yield from (entry.file for entry in self.corpus)
        yield from self.meta
        for files in self.systems.values():
            yield from files


def find_inputs(study: Study, finder: Finder = discover) -> Inputs:
    findings: list[Finding] = []

    def find(sources: list[Source], purpose: Purpose) -> list[InputFile]:
        found = [file for s in sources for file in finder(study.with_reading_options(s), purpose, findings)]
        # A file that two sources reach, such as a folder and a glob, is read once.
        unique = {
            (file.path.resolve(), file.source.model_dump_json(exclude={"path"})): file for file in found
        }
        return sorted(unique.values(), key=lambda file: file.path)

    training = find(study.train, "reference")
    # A folder of references may hold the training set, whose files are then not references too.
    trained = {file.path for file in training}
    references = [
        file
        for file in find(study.references, "reference")
        if file.path not in trained or str(file.path) == file.source.path
    ]
    corpus = [*_with_corpus_names(references, False), *_with_corpus_names(training, True)]
    systems = {name: find(sources, "hypothesis") for name, sources in _hypothesis_sources(study).items()}
    return Inputs(corpus, find(study.meta, "metadata"), systems, findings)


def _with_corpus_names(files: list[InputFile], is_training: bool) -> list[CorpusFile]:
    folders = [path for path in map(Path, sorted({file.source.path for file in files})) if path.is_dir()]
    names = dict(zip(map(str, folders), name_systems(folders), strict=True))
    return [CorpusFile(file, is_training, names.get(file.source.path)) for file in files]


def _hypothesis_sources(study: Study) -> dict[str, list[Source]]:
    sources = {name: system for name, system in study.systems.items() if isinstance(system, list)}
    if study.systems_folder is None:
        return sources
    folder = Path(study.systems_folder)
    if not folder.is_dir():
        raise InputError("there is no such folder", "Create it, or correct `systems_folder`", folder)
    paths = [
        path
        for path in sorted(folder.iterdir())
        if not path.name.lower().startswith((".", "~$", "readme"))
        and not path.name.endswith(UNFINISHED_SUFFIXES)
    ]
    for name, path in zip(name_systems(paths), paths, strict=True):
        if name in study.systems:
            raise InputError(f"`systems` already has a system named {name}", "Rename one of them", path)
        if path.is_file() or any(path.iterdir()):
            sources[name] = [Source(path=str(path))]
    return sources

"""`voxparity.score` and `voxparity.audit`, which take paths or data frames."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from voxparity.corpus.inputs import find_inputs
from voxparity.evaluation.quick import Scores, score_study
from voxparity.findings import Finding
from voxparity.readers import InputFile, Purpose, discover, frame_to_table, read, read_frame
from voxparity.study.arguments import study_from_arguments
from voxparity.study.model import Study
from voxparity.study.sources import Source

if TYPE_CHECKING:
    from voxparity.orchestration.launch import Audit


def score(references: Any, *, hyp: Any = None, meta: Any = None, data: Any = None, **settings: Any) -> Scores:
    """WER by group with intervals, without the pipeline.

    `references` is a path, a data frame, a list of these, or a study file. `hyp` is one system's output, a list
    of outputs, or a mapping from names to outputs. `settings` are the keys of a study file.
    """
    frames = _Frames(Path("/"))
    study = frames.study(references, hyp, data, meta=meta, **settings)
    return score_study(study, find_inputs(study, frames.find), frames.read)


def audit(
    references: Any = (),
    *,
    hyp: Any = None,
    train: Any = None,
    meta: Any = None,
    data: Any = None,
    output: str | os.PathLike[str] | None = None,
    allow_commands: bool = False,
    **settings: Any,
) -> "Audit":
    """Run the whole pipeline and publish its results in `output`. The arguments are those of `score`."""
    import pyarrow.parquet as pq

    from voxparity.orchestration.launch import run_audit

    with tempfile.TemporaryDirectory() as folder:
        frames = _Frames(Path(folder), ".parquet")
        study = frames.study(
            references, hyp, data, train=train, meta=meta, output=output and str(output), **settings
        )
        for path, frame in frames.by_path.items():
            pq.write_table(frame_to_table(frame), path)
        return run_audit(study, allow_commands)


class _Frames:
    """Stands a path in for each data frame, so that a study can name it."""

    def __init__(self, folder: Path, suffix: str = "") -> None:
        self._pattern = str(folder.absolute() / f"data frame {{}}{suffix}")
        self.by_path: dict[str, Any] = {}

    def study(self, references: Any, hyp: Any, data: Any, **settings: Any) -> Study:
        for name in ("train", "meta"):
            settings[name] = self._sources(settings.get(name))
        if isinstance(hyp, Mapping):
            named = {name: self._sources(output) for name, output in hyp.items()}
            settings["systems"], hyp = {**settings.get("systems", {}), **named}, None
        settings |= {
            name: os.fspath(value) for name, value in settings.items() if isinstance(value, os.PathLike)
        }
        return study_from_arguments(
            self._sources(references), data and Path(data), self._sources(hyp), **settings
        )

    def _sources(self, given: Any) -> list[Any]:
        items = given if isinstance(given, list | tuple) else [] if given is None else [given]
        return [self._source(item) for item in items]

    def _source(self, item: Any) -> Any:
        if isinstance(item, str | os.PathLike | Source) or (isinstance(item, dict) and "path" in item):
            return item
        if not hasattr(item, "__arrow_c_stream__"):
            raise TypeError(f"expected a path or a data frame, not {type(item).__name__}")
        path = self._pattern.format(len(self.by_path) + 1)
        self.by_path[path] = item
        return path

    def find(self, source: Source, purpose: Purpose, findings: list[Finding]) -> list[InputFile]:
        if source.path in self.by_path:
            return [InputFile(Path(source.path), "frame", purpose, source, ())]
        return discover(source, purpose, findings)

    def read(self, file: InputFile, findings: list[Finding]) -> Iterable[pa.Table]:
        if file.format == "frame":
            return read_frame(self.by_path[file.source.path], file.purpose, file.source, findings)
        return read(file, findings)

"""A study: every setting of an audit, whether it comes from a file, the command line or Python."""

import os
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, field_validator

from voxparity.slugs import slug
from voxparity.study.inference import InferenceSettings
from voxparity.study.operation import OperationSettings
from voxparity.study.people import PeopleSettings
from voxparity.study.recognisers import Recogniser
from voxparity.study.scoring import ScoringSettings
from voxparity.study.sources import ReadingOptions, Source
from voxparity.study.system_names import name_systems
from voxparity.study.validation import ValidationSettings


def _as_list(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _as_sources(given: Any) -> list[Any]:
    return [
        {"path": os.fspath(item)} if isinstance(item, str | os.PathLike) else item for item in _as_list(given)
    ]


def _system_kind(given: Any) -> str:
    is_run = isinstance(given, Recogniser) or (
        isinstance(given, dict) and given.keys() & {"model", "command"}
    )
    return "recogniser" if is_run else "files"


Sources = Annotated[
    list[Source], BeforeValidator(_as_sources, json_schema_input_type=str | Source | list[str | Source])
]
System = Annotated[
    Annotated[Sources, Tag("files")] | Annotated[Recogniser, Tag("recogniser")], Discriminator(_system_kind)
]


class Study(
    OperationSettings, ValidationSettings, InferenceSettings, ScoringSettings, PeopleSettings, ReadingOptions
):
    """A voxparity study."""

    title: str | None = Field(None, description="The report's title.")
    synthetic: bool = Field(False, description="Say throughout the output that the data are generated.")
    references: Sources = Field([], description="The evaluation corpus: files, folders or globs.")
    train: Sources = Field([], description="The training corpus, which is described but not scored.")
    meta: Sources = Field([], description="Tables joined on `id`, `speaker`, `episode` or `show`.")
    systems: dict[str, System] = Field(
        {}, description="A name, then its hypotheses or the recogniser to run."
    )
    systems_folder: str | None = Field(
        None, description="Each file or folder in this one is a further system."
    )
    anonymize: bool = Field(False, description="Leave names and transcript text out of all output.")
    detect_gap: float = Field(
        2, gt=0, description="The gap, in WER points, for which the report counts the speakers still needed."
    )

    @field_validator("not_people", "local_speakers", "global_speakers", mode="before")
    @classmethod
    def _accept_one_for_a_list(cls, given: Any) -> list[Any]:
        return _as_list(given)

    @field_validator("by", "strata", mode="before")
    @classmethod
    def _name_columns_as_readers_do(cls, given: Any) -> list[str]:
        return [slug(name) for names in _as_list(given) for name in str(names).split(",") if slug(name)]

    @field_validator("baselines", "completeness", mode="before")
    @classmethod
    def _key_columns_as_readers_do(cls, given: Any) -> Any:
        return (
            {
                slug(str(name)): str(value).lower() if isinstance(value, bool) else str(value)
                for name, value in given.items()
            }
            if isinstance(given, dict)
            else given
        )

    @field_validator("normalize", "alignment", "unit", "role_scope", mode="before")
    @classmethod
    def _accept_any_case(cls, given: Any) -> Any:
        return given.lower() if isinstance(given, str) else given

    @field_validator("systems", mode="before", json_schema_input_type=dict[str, System] | list[str] | str)
    @classmethod
    def _name_bare_paths(cls, given: Any) -> Any:
        if not all(isinstance(path, str) for path in _as_list(given)):
            return given
        paths = _as_list(given)
        return dict(zip(name_systems([Path(path) for path in paths]), paths, strict=True))

    @property
    def recognisers(self) -> dict[str, Recogniser]:
        return {name: system for name, system in self.systems.items() if isinstance(system, Recogniser)}

    def with_reading_options(self, source: Source) -> Source:
        """The source, with the study's reading options under its own."""
        merged = {}
        for name in ReadingOptions.model_fields:
            shared, own = getattr(self, name), getattr(source, name)
            if isinstance(shared, dict):
                merged[name] = shared | own
            elif name not in source.model_fields_set:
                merged[name] = shared
        return source.model_copy(update=merged)

    def anchored(self, data: Path, home: Path) -> Self:
        """The study with absolute paths: inputs start at `data`, and the others at `home`."""

        def locate(path: str | None, base: Path = data) -> str | None:
            return path and os.path.normpath(base.absolute() / Path(path).expanduser())

        def anchor(system: list[Source] | Recogniser) -> list[Source] | Recogniser:
            if isinstance(system, list):
                return [source.model_copy(update={"path": locate(source.path)}) for source in system]
            is_folder = system.model is not None and (data / system.model).is_dir()
            model = locate(system.model) if is_folder else system.model
            directory = system.command and locate(system.directory or ".", home)
            return system.model_copy(
                update={"audio": locate(system.audio), "model": model, "directory": directory}
            )

        return self.model_copy(
            update={name: anchor(getattr(self, name)) for name in ("references", "train", "meta")}
            | {name: locate(getattr(self, name)) for name in ("systems_folder", "glm")}
            | {name: locate(getattr(self, name), home) for name in ("output", "work")}
            | {"systems": {name: anchor(system) for name, system in self.systems.items()}}
        )

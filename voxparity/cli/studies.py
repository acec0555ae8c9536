"""Turns a command's options into a study."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from voxparity.errors import InputError

if TYPE_CHECKING:
    from voxparity.study.model import Study


def study_from_options(
    references: list[str] | None,
    data: Path | None = None,
    hyp: list[str] | None = None,
    by: list[str] | None = None,
    format: str | None = None,
    **settings: Any,
) -> "Study":
    if not references and not settings.get("train"):
        raise InputError("no corpus is given", "Name a reference file, a folder or a study file")
    from voxparity.study.arguments import study_from_arguments

    groups = [option.partition("=") for option in by or ()]
    study = study_from_arguments(
        references or [],
        data,
        hyp or (),
        by=[column for column, _, _ in groups],
        baselines={column: group for column, _, group in groups if group},
        **{name: value for name, value in settings.items() if value is not False},
    )
    if format is None:
        return study
    sources = [source.model_copy(update={"format": format}) for source in study.references]
    return study.model_copy(update={"references": sources})

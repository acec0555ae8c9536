"""Makes a study from what a command or a Python call was given."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from voxparity.errors import InputError
from voxparity.study.file import build_study, is_study_file, read_study
from voxparity.study.model import Study
from voxparity.study.system_names import name_systems


def study_from_arguments(
    references: Sequence[Any], data: Path | None = None, hyp: Sequence[str | Path] = (), **given: Any
) -> Study:
    """Settings that are given override a study file's, and sources and systems are added to its own."""
    settings = {name: value for name, value in given.items() if value not in (None, [], {})}
    if not any(map(is_study_file, references)):
        study = build_study({"references": list(references), **settings}).anchored(data or Path(), Path())
    elif len(references) > 1:
        raise InputError("a study file must be given alone", "List the references in it", references[0])
    else:
        study = _extended(read_study(Path(references[0]), data), settings)
    return _extended(study, {"systems": systems_from_options(hyp, study.anonymize)}) if hyp else study


def _extended(study: Study, settings: dict[str, Any]) -> Study:
    more = build_study(settings).anchored(Path(), Path())
    changes = {name: getattr(more, name) for name in settings}
    changes |= {name: getattr(study, name) + getattr(more, name) for name in ("train", "meta")}
    systems = dict(study.systems)
    for name, added in more.systems.items():
        own = systems.get(name)
        systems[name] = own + added if isinstance(own, list) and isinstance(added, list) else added
    return study.model_copy(update=changes | {"systems": systems})


def systems_from_options(
    options: Sequence[str | Path], is_anonymous: bool = False
) -> Mapping[str, list[str]]:
    """Each `[NAME=]PATH` is a system; repeat a name to give one system several paths."""
    systems: dict[str, list[str]] = {}
    unnamed = []
    for option in map(str, options):
        name, _, path = option.partition("=")
        if name and path and not Path(option).exists():
            systems.setdefault(name, []).append(path)
        else:
            unnamed.append(Path(option).absolute())
    unnamed = list(dict.fromkeys(unnamed))
    # A file of hypotheses is often named after its episode or speaker.
    names = [f"system_{n}" for n in range(1, len(unnamed) + 1)] if is_anonymous else name_systems(unnamed)
    for name, file in zip(names, unnamed, strict=True):
        if name in systems:
            raise InputError(f"two systems are named {name}", "Name them, as in `--hyp NAME=PATH`", file)
        systems[name] = [str(file)]
    return systems

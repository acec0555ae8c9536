"""Reads a study file, and explains what is wrong with one."""

import difflib
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, ClassVar

import yaml
from pydantic import ValidationError

from voxparity.errors import InputError
from voxparity.study.base import Settings
from voxparity.study.model import Study
from voxparity.study.recognisers import Recogniser
from voxparity.study.sources import Source
from voxparity.study.validation import Expectation

MAX_BYTES = 5_000_000
OPTION_KEYS = {"hyp": "systems", "hypotheses": "systems", "ref": "references"}
MERGE_TAG = "tag:yaml.org,2002:merge"


class _TextLoader(yaml.SafeLoader):
    """Leaves scalars as text, so that `007`, `no` and `1.10` stay as typed, and refuses a repeated key."""

    yaml_implicit_resolvers: ClassVar = {"<": yaml.SafeLoader.yaml_implicit_resolvers["<"]}  # type: ignore[misc]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.tag != MERGE_TAG:
                if key.value in seen:
                    raise yaml.MarkedYAMLError(None, None, f"`{key.value}` is given twice", key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def is_study_file(path: Any) -> bool:
    return isinstance(path, str | Path) and Path(path).suffix.lower() in (".yaml", ".yml")


def read_study(path: Path, data: Path | None = None) -> Study:
    """The study in a file, whose input paths start at `data` or else beside it."""
    if not path.is_file():
        raise InputError(
            "there is no such study file", "Check the path, or write one with `voxparity init`", path
        )
    if path.stat().st_size > MAX_BYTES:
        raise InputError("the study file is over 5 MB", "Move long lists into a `meta` table", path)
    content = path.read_bytes()
    study = build_study(parse_settings(content, path), path, content)
    if "output" not in study.model_fields_set:
        study = study.model_copy(update={"output": str(Path(study.output).absolute())})
    return study.anchored(data or path.parent, path.parent)


def parse_settings(content: bytes | str, origin: Path | str) -> dict[str, Any]:
    try:
        settings = yaml.load(content, _TextLoader) or {}
        if isinstance(settings, dict) and "expectations" in settings:
            # Great Expectations wants numbers as numbers.
            settings["expectations"] = yaml.safe_load(content)["expectations"]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        remedy = "Use ordinary spaces, not tabs or no-break spaces, and put single quotes around text with `:` or `\\`"
        raise InputError(f"this is not valid YAML: {error.problem}", remedy, origin, line) from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(
            "the file's encoding or a character in it is not allowed", "Save it as UTF-8", origin
        ) from error
    except RecursionError as error:
        raise InputError("the settings are nested too deeply", "See docs/study.md", origin) from error
    if not isinstance(settings, dict):
        raise InputError(
            "a study is a list of `key: value` lines", "Write one with `voxparity init`", origin, 1
        )
    return settings


def build_study(settings: dict[str, Any], file: Path | None = None, content: bytes = b"") -> Study:
    try:
        return Study.model_validate(settings)
    except ValidationError as errors:
        error = min(errors.errors(), key=lambda error: error["type"] != "extra_forbidden")
        line = _line_of(error["loc"], content)
        key = str(error["loc"][-1])
        if error["type"] == "extra_forbidden":
            models: list[type[Settings]] = (
                [Study] if len(error["loc"]) == 1 else [Source, Recogniser, Expectation]
            )
            known = [name for model in models for name in model.model_fields]
            close = difflib.get_close_matches(OPTION_KEYS.get(key, key.lower()), known, n=1)
            remedy = f"Write `{close[0]}`" if close else f"Use one of {', '.join(sorted(set(known)))}"
            raise InputError(f"`{key}` is not a setting here", remedy, file, line) from None
        setting = ".".join(str(part) for part in error["loc"] if part not in ("files", "recogniser"))
        value = f" {error['input']!r}" if isinstance(error["input"], str | float) else ""
        remedy = error["msg"].removeprefix("Value error, ")
        raise InputError(f"`{setting}` cannot take the value{value}", remedy, file, line) from None


def _line_of(location: Sequence[int | str], content: bytes) -> int | None:
    """The line of the deepest key of `location` that the file has."""
    node, line = yaml.compose(content, _TextLoader), None
    for part in location:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == part:
                    node, line = value, key.start_mark.line + 1
                    break
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line + 1
    return line

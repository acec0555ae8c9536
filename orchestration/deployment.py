"""Which study the Dagster UI works on. Its processes learn that from the environment."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from voxparity.orchestration.demo import demo_study

from voxparity.errors import InputError
from voxparity.study.arguments import study_from_arguments
from voxparity.study.file import build_study, is_study_file
from voxparity.study.model import Study

REPORT_URL_VARIABLE = "VOXPARITY_REPORT_URL"


@dataclass(frozen=True)
class Deployment:
    study_file: Path | None = None
    data: Path | None = None
    output: str | None = None
    allow_commands: bool = False

    @classmethod
    def from_environment(cls) -> Self:
        study, data, output = (
            os.environ.get(f"VOXPARITY_{name}") or None for name in ("STUDY", "DATA", "OUTPUT")
        )
        allow_commands = os.environ.get("VOXPARITY_ALLOW_COMMANDS") == "1"
        return cls(Path(study) if study else None, Path(data) if data else None, output, allow_commands)

    def to_environment(self) -> dict[str, str]:
        paths = {"STUDY": self.study_file, "DATA": self.data, "OUTPUT": self.output}
        variables = {
            f"VOXPARITY_{name}": str(Path(path).absolute()) if path else "" for name, path in paths.items()
        }
        return variables | {"VOXPARITY_ALLOW_COMMANDS": str(int(self.allow_commands))}

    def load(self, **settings: Any) -> Study:
        """The study as its file is now, with `settings` over it."""
        if self.study_file is None:
            study = demo_study(Path(self.output or "voxparity-demo"))
        elif is_study_file(self.study_file):
            study = study_from_arguments([self.study_file], self.data, output=self.output)
        else:
            raise InputError(
                "this is not a .yaml study file", "Write one with `voxparity init`", self.study_file
            )
        checked = build_study(settings)
        return study.model_copy(update={name: getattr(checked, name) for name in settings})

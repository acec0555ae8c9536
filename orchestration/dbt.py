"""Invokes dbt in this process, offline, and without writing into the installed project."""

import contextlib
import json
import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from voxparity.orchestration.folders import cache_folder
from voxparity.orchestration.plan import folder_key, key_of, package_folder, versions

from voxparity.errors import InputError
from voxparity.validation.rule import Check

PYTHON_STEPS = "tag:python_step"
PARSE_STATE = "partial_parse.msgpack"


def project_folder() -> Path:
    return package_folder("voxparity.dbt_project")


def invoke(command: list[str], folder: Path) -> Any:
    """Run dbt on `folder`/build.duckdb, with its artefacts in `folder`/target."""
    os.environ["DO_NOT_TRACK"] = "1"
    from dbt.cli.main import dbtRunner

    options = {
        "--project-dir": project_folder(),
        "--profiles-dir": project_folder(),
        "--profile": "voxparity",
        "--target": "build",
        "--target-path": folder / "target",
        "--log-path": folder / "target",
        "--log-level": "none",
        "--log-level-file": "none",
    }
    # dbt imports every `dbt_*` module that it sees, and '' on the path would change its meaning with the folder.
    sys.path[:] = [entry or str(Path.cwd()) for entry in sys.path]
    with contextlib.chdir(folder):
        result = dbtRunner().invoke([*command, *(str(part) for option in options.items() for part in option)])
    if result.exception:
        raise result.exception
    return result.result


@cache
def parsed_project() -> Path:
    """The folder with the project's manifest. Parsing takes seconds, so it is done once for each version."""
    key = key_of(
        project_folder(), folder_key(project_folder()), versions()["dbt-core"], versions()["dbt-duckdb"]
    )
    folder = cache_folder() / f"dbt-{key[:12]}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            invoke(["parse"], Path(scratch))
            with contextlib.suppress(OSError):  # Another process got there first.
                (Path(scratch) / "target").rename(folder)
    return folder


@cache
def manifest() -> dict[str, Any]:
    return dict(json.loads((parsed_project() / "manifest.json").read_bytes()))


def invoke_parsed(command: list[str], folder: Path) -> Any:
    (folder / "target").mkdir(exist_ok=True)
    shutil.copyfile(parsed_project() / PARSE_STATE, folder / "target" / PARSE_STATE)
    return invoke(command, folder)


def build_models(folder: Path) -> list[Check]:
    """Build and test every model. dbt reports a failure without raising, and skips what follows from it."""
    command = ["build", "--exclude", PYTHON_STEPS, "--exclude-resource-type", "unit_test", "--no-write-json"]
    checks = []
    for result in invoke_parsed(command, folder).results:
        name = result.node.name
        if result.status == "error":
            raise RuntimeError(f"dbt could not run {name}: {result.message}")
        if result.node.resource_type == "test" and result.status != "skipped":
            passed = result.status == "pass"
            detail = "No row breaks it." if passed else f"the dbt test {name} fails on {result.failures} rows"
            remedy = (
                f"Its query is under {folder / 'target' / 'compiled'}; run it on {folder / 'build.duckdb'}"
            )
            checks.append(
                Check(name, "dbt test", True, passed, detail, None if passed else InputError(detail, remedy))
            )
    return sorted(checks, key=lambda check: check.name)

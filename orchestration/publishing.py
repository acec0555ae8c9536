"""Replaces the files of an output folder all at once, and touches no other.

Renaming files one by one would leave a mixture if the process died halfway. So each name first becomes a link
through `current`, which still shows the old files; one rename turns `current` to the new ones; and the links
then become ordinary files again. At every moment the folder shows one whole run.
"""

import errno
import os
import shutil
from pathlib import Path

from voxparity.orchestration.folders import STATE_FOLDER

from voxparity.errors import InputError
from voxparity.run_record import RUN_FILE, published_run

HISTORY_FILE = "history.json"
WAREHOUSE_FILE = "warehouse.duckdb"
REPORT_FILE = "report.html"


def require_no_foreign_files(output: Path, names: set[str]) -> None:
    for name in sorted(names - _own_names(output) - {HISTORY_FILE}):
        if (output / name).exists():
            raise InputError(
                "the results would replace this file, which no audit in this folder wrote",
                "Move it, or choose another folder with `-o`",
                output / name,
            )


def empty_stage(output: Path) -> Path:
    """A new folder to write a run's files into."""
    settle(output)
    staged = output / STATE_FOLDER / "staged"
    staged.mkdir()
    return staged


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def publish(staged: Path, output: Path) -> None:
    new, old = (
        files_in(staged),
        {name for name in _own_names(output) | {HISTORY_FILE} if (output / name).is_file()},
    )
    require_no_foreign_files(output, new)
    for name in new:
        (output / name).parent.mkdir(exist_ok=True)
        with (staged / name).open("rb+") as stream:
            os.fsync(stream.fileno())
    state = output / STATE_FOLDER
    # An open shell's log belongs to the old warehouse, and DuckDB would replay it into the new one.
    (output / f"{WAREHOUSE_FILE}.wal").unlink(missing_ok=True)
    if not _has_links(state):
        _rename_one_by_one(staged, output, new, old)
        return
    for name in old:
        (state / "previous" / name).parent.mkdir(parents=True, exist_ok=True)
        (state / "previous" / name).hardlink_to(output / name)
    _point(state / "current", "previous", state)
    for name in new | old:
        _point(output / name, "../" * name.count("/") + f"{STATE_FOLDER}/current/{name}", state)
    _point(state / "current", staged.name, state)
    settle(output)


def settle(output: Path) -> None:
    """Turn the links of a publication, finished or not, back into files, and clear what it left."""
    state = output / STATE_FOLDER
    if (state / "current").is_symlink():
        for name in files_in(state / "previous") | files_in(state / "staged"):
            path, shown = output / name, state / "current" / name
            if path.is_symlink() and shown.exists():
                _relink(shown, path, state)
            elif path.is_symlink():
                path.unlink()
        (state / "current").unlink()
    _spare_name(state)
    for name in ("previous", "staged"):
        shutil.rmtree(state / name, ignore_errors=True)


def _own_names(output: Path) -> set[str]:
    """The names that the last run listed, less any that would lead out of the folder."""
    names = (published_run(output) or {}).get("outputs", ())
    return {name for name in names if not Path(name).is_absolute() and ".." not in Path(name).parts}


def _spare_name(state: Path) -> Path:
    (state / "link").unlink(missing_ok=True)
    return state / "link"


def _point(path: Path, target: str, state: Path) -> None:
    spare = _spare_name(state)
    spare.symlink_to(target)
    spare.replace(path)


def _relink(file: Path, path: Path, state: Path) -> None:
    spare = _spare_name(state)
    spare.hardlink_to(file)
    spare.replace(path)


def _has_links(state: Path) -> bool:
    try:
        _spare_name(state).symlink_to("lock")
        _spare_name(state).hardlink_to(state / "lock")
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        return False
    finally:
        _spare_name(state)
    return True


def _rename_one_by_one(staged: Path, output: Path, new: set[str], old: set[str]) -> None:
    """For file systems without links. The record goes last, so that an interrupted run is made again."""
    for name in old - new:
        (output / name).unlink()
    for name in sorted(new, key=lambda name: name == RUN_FILE):
        (staged / name).replace(output / name)
    shutil.rmtree(staged)

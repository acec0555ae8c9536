"""The output folder's lock, and the folder where work is kept between runs."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path, user_state_path
from voxparity.orchestration.plan import key_of

from voxparity.errors import InputError
from voxparity.study.model import Study

STATE_FOLDER = ".voxparity"


def cache_folder() -> Path:
    return user_cache_path("voxparity", ensure_exists=True)


def work_folder(study: Study) -> Path:
    """Cached work holds names and text, so once a study is anonymised it stays out of the output folder."""
    outside = Path(study.work or cache_folder()) / f"work-{key_of(study.output)[:12]}"
    is_outside = study.work or study.anonymize or outside.exists()
    return outside if is_outside else Path(study.output) / STATE_FOLDER / "work"


def dagster_home(study: Study) -> Path:
    """Dagster's logs can quote the corpus, so they are never in the output folder."""
    return user_state_path("voxparity") / f"dagster-{key_of(study.output)[:12]}"


@contextmanager
def claim_output(study: Study) -> Iterator[None]:
    """Wait until no other run uses the output folder. The system drops the lock when a process dies."""
    state = Path(study.output) / STATE_FOLDER
    try:
        state.mkdir(parents=True, exist_ok=True)
        lock = FileLock(state / "lock", thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another run on {study.output} to finish.", file=sys.stderr)
        lock.acquire()
    except OSError as error:
        cause = f"the output folder cannot be written: {error.strerror}"
        raise InputError(cause, "Choose another with `-o`", study.output) from error
    try:
        _gather_work(state / "work", work_folder(study))
        yield
    finally:
        lock.release()


def _gather_work(default: Path, wanted: Path) -> None:
    if default != wanted and default.exists():
        if wanted.exists():
            shutil.rmtree(default)
        else:
            wanted.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(default, wanted)
    wanted.mkdir(parents=True, exist_ok=True)


def remove_all_but(folder: Path, kept: set[str]) -> None:
    for path in folder.iterdir():
        if path.name in kept:
            continue
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()

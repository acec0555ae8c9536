"""Audio paths."""

import os
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc


def absolute_audio(paths: pa.Array, folder: Path) -> pa.Array:
    is_absolute = pc.match_substring_regex(paths, r"^([/\\]|[A-Za-z]:[/\\]|[a-z][a-z0-9+]*://)")
    return pc.if_else(is_absolute, paths, pc.binary_join_element_wise(str(folder.absolute()), paths, "/"))


def recipe_folder(paths: pa.Array, folder: Path) -> Path:
    """Kaldi and Lhotse write paths that start where their recipe ran, at or above the manifest's folder."""
    first = pc.min(paths).as_py()
    candidates = (folder, *folder.absolute().parents) if first else ()
    return next((start for start in candidates if os.path.isfile(start / first)), folder)  # noqa: PTH113

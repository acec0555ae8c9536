"""Recognises a folder that an audit has written to."""

import json
from pathlib import Path
from typing import Any

RUN_FILE = "run.json"
DEMO_CORPUS_FOLDER = "synthetic-corpus"


def published_run(output: Path) -> dict[str, Any] | None:
    """The record of the run that the folder shows, if voxparity wrote one there."""
    try:
        run = json.loads((output / RUN_FILE).read_bytes())
    except (OSError, ValueError):
        return None
    return (
        run
        if isinstance(run, dict) and isinstance(run.get("versions"), dict) and "voxparity" in run["versions"]
        else None
    )

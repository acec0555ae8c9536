"""Lhotse supervisions and NeMo manifests."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from voxparity.rebalancing.names import recording_ids, turn_ids

SUPERVISION = ("id", "recording_id", "start", "duration", "channel", "text", "speaker", "gender")


def write_lhotse(turns: pd.DataFrame, path: Path) -> None:
    supervisions = turns.assign(
        id=turn_ids(turns),
        recording_id=recording_ids(turns),
        start=turns["start"].fillna(0),
    )
    supervisions = supervisions.drop(columns=["episode", "end"]).rename(columns={"reference": "text"})
    _write_lines(map(_with_custom, _rows(supervisions)), path)


def write_nemo(turns: pd.DataFrame, path: Path) -> None:
    lines = turns.rename(columns={"start": "offset", "reference": "text"}).drop(columns=["end", "audio"])
    lines.insert(0, "audio_filepath", turns["audio"].fillna(recording_ids(turns)))
    write_json_lines(lines, path)


def write_json_lines(table: pd.DataFrame, path: Path) -> None:
    _write_lines(_rows(table), path)


def channel_numbers(turns: pd.DataFrame) -> pd.Series:
    """Lhotse's manifests count from 0, where other files have A and B, or 1 and 2."""
    labels = turns["channel"].astype("str").str.upper()
    counts_from_one = ~turns["file"].str.contains(r"\.jsonl?(?:\.gz)?$") & (labels != "0").all()
    numbers = pd.to_numeric(labels, errors="coerce") - counts_from_one
    return labels.map({"A": 0, "B": 1}).fillna(numbers).fillna(0).astype(int)


def _with_custom(row: dict[str, Any]) -> dict[str, Any]:
    """Lhotse refuses any field that it does not know, outside `custom`."""
    supervision = {name: row.pop(name) for name in SUPERVISION if name in row}
    return supervision | ({"custom": row} if row else {})


def _rows(table: pd.DataFrame) -> Iterable[dict[str, Any]]:
    names = list(table)
    for row in table.itertuples(index=False, name=None):
        yield {name: value for name, value in zip(names, row, strict=True) if not pd.isna(value)}


def _write_lines(rows: Iterable[dict[str, Any]], path: Path) -> None:
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)

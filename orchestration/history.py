"""Each run's headline figures, kept in `history.json`. This is the user's data: never drop or guess at it."""

import json
from pathlib import Path
from typing import Any

from voxparity.database import Database, fetch_rows, put_rows
from voxparity.errors import InputError

FORMAT_VERSION = 1

COLUMNS = (
    {"run_number": "integer", "finished_at": "timestamp", "system": "varchar", "split": "varchar"}
    | dict.fromkeys(("women_time_share", "women_turn_share", "wer", "gap", "ci_low", "ci_high"), "double")
    | {"verdict": "varchar", "unit": "varchar"}
)

HEADLINES = """
with shares as (
    select
        split,
        if(count(time_share) > 0, coalesce(max(time_share) filter (gender = 'female'), 0), null) as women_time_share,
        coalesce(max(turn_share) filter (gender = 'female'), 0) as women_turn_share
    from representation where dimension = 'all' group by split having bool_or(gender <> 'unknown')
),
headline as (
    from gaps where factor = 'gender' and dimension = 'all' and group_a = 'female' and measure = 'speaker_mean'
)
select "system", split, women_time_share, women_turn_share, wer, gap, ci_low, ci_high, verdict
from shares
full join (from group_wer where gender = 'all' and scored_turns > 0) using (split)
left join headline using ("system", split)
order by split, "system"
"""


def read_history(path: Path) -> list[dict[str, Any]]:
    if not path.exists():
        return []
    try:
        stored = json.loads(path.read_bytes())
        if (version := stored["format_version"]) > FORMAT_VERSION:
            raise InputError(
                f"the history has format {version}, from a later voxparity", "Upgrade voxparity", path
            )
        _rows(stored["runs"])
    except (ValueError, KeyError, TypeError) as error:
        remedy = "Restore it from a backup, or move it away to start a new history"
        raise InputError("this is not a voxparity history", remedy, path) from error
    return list(stored["runs"])


def extend_history(db: Database, runs: list[dict[str, Any]], run: dict[str, Any]) -> list[dict[str, Any]]:
    """Add this run, unless it repeats the last one. Inputs are kept by hash alone, since paths can hold names."""
    entry = {
        "finished_at": run["finished_at"],
        "voxparity": run["versions"]["voxparity"],
        "normalization": run["normalization"],
        "settings": {
            name: run["settings"][name] for name in ("alignment", "unit", "role_threshold", "alpha", "margin")
        },
        "inputs": [{"purpose": file["purpose"], "sha256": file["sha256"]} for file in run["inputs"]],
        "headlines": fetch_rows(db, HEADLINES),
    }
    is_repeat = bool(runs) and runs[-1] | {"finished_at": entry["finished_at"]} == entry
    return runs if is_repeat else [*runs, entry]


def write_history(db: Database, runs: list[dict[str, Any]], path: Path) -> None:
    """Write the file, and the table `history`."""
    path.write_text(json.dumps({"format_version": FORMAT_VERSION, "runs": runs}, indent=1), encoding="utf-8")
    put_rows(db, "history", COLUMNS, _rows(runs))


def _rows(runs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        headline | {"run_number": number, "finished_at": run["finished_at"], "unit": run["settings"]["unit"]}
        for number, run in enumerate(runs, 1)
        for headline in run["headlines"]
    ]

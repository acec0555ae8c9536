"""Writes the drawn turns in the format asked for."""

from pathlib import Path

import pandas as pd

from voxparity.database import Database, connect
from voxparity.errors import InputError
from voxparity.rebalancing.kaldi import write_kaldi
from voxparity.rebalancing.manifests import channel_numbers, write_json_lines, write_lhotse, write_nemo
from voxparity.rebalancing.staging import staged_file, staged_folder
from voxparity.spreadsheet import write_csv

TURNS = """
select * replace (seconds::double as seconds, date::text as date)
from turns join drawn using (segment) join (select segment, reference, has_markup from texts) using (segment)
order by segment
"""
LEADING = ["id", "corpus", "show", "episode", "channel", "speaker", "gender", "start", "end", "duration"]
# Without `split`, an export can be audited as a training set or as a reference.
LEFT_OUT = [
    "segment",
    "file",
    "line",
    "split",
    "overlap_seconds",
    "year",
    "has_two_genders",
    "is_placeholder",
]


def export(db: Database, drawn: pd.DataFrame, format: str, output: Path) -> list[str]:
    """Returns what the user should know about the export."""
    db.register("drawn", drawn.filter(["segment", "weight"]))
    turns = db.sql(TURNS).to_arrow_table().to_pandas().rename(columns={"seconds": "duration"})
    db.unregister("drawn")
    notes = _losses(turns, format)
    if format == "lhotse":
        turns["channel"] = channel_numbers(turns)
    columns = dict.fromkeys([*LEADING, *turns.columns.drop([*LEFT_OUT, "has_markup"])])
    turns = turns[list(columns)]
    write = {"kaldi": write_kaldi, "lhotse": write_lhotse, "nemo": write_nemo}.get(format, _write_table)
    with (staged_folder if format == "kaldi" else staged_file)(output) as staging:
        write(turns, staging)
        if staging.suffix.lower() == ".csv" and write is _write_table:
            notes += _escaped_cells(turns, staging)
    return notes


def _losses(turns: pd.DataFrame, format: str) -> list[str]:
    notes = []
    if turns["has_markup"].any():
        notes.append("Transcripts are copied as written, with any markup such as (uh) or { a / b }.")
    if format in ("kaldi", "nemo") and (silent := turns["audio"].isna().sum()):
        where = (
            "`wav.scp` has no line for them" if format == "kaldi" else "`audio_filepath` holds only a name"
        )
        notes.append(f"{silent:,} turns have no audio path, so {where}.")
    if format in ("kaldi", "nemo") and turns["channel"].nunique() > 1:
        notes.append(
            "The turns are on several channels, which this format cannot select: split the audio first."
        )
    return notes


def _write_table(turns: pd.DataFrame, path: Path) -> None:
    turns = turns.dropna(axis="columns", how="all")
    match path.suffix.lower():
        case ".csv":
            with connect() as db:
                write_csv(db.from_df(turns), path)
        case ".parquet":
            turns.to_parquet(path, index=False)
        case ".jsonl":
            write_json_lines(turns, path)
        case _:
            raise InputError(
                "a table's name must end in .csv, .parquet or .jsonl",
                "Change the name after `-o`, or choose another `--format`",
                path.name,
            )


def _escaped_cells(turns: pd.DataFrame, path: Path) -> list[str]:
    written = pd.read_csv(path, dtype=str, keep_default_na=False)
    before, after = (
        sum(cells.astype(str).str.startswith("'").sum() for _, cells in table.items())
        for table in (turns, written)
    )
    if before == after:
        return []
    return [
        f"{after - before:,} cells that a spreadsheet would run as formulas now start with an apostrophe. "
        "Write .parquet or .jsonl to keep them as they are."
    ]

"""The turns that may be drawn, and why the others may not."""

from dataclasses import dataclass

import pandas as pd

from voxparity.database import Database, fetch_rows
from voxparity.errors import InputError
from voxparity.rebalancing.request import Request

HOUR = 3_600_000_000  # Times are whole microseconds, which add up exactly.
BALANCED = {"female": "women", "male": "men"}

IN_EVALUATION = "their speaker is in the evaluation set"
NO_DURATION = "they have no duration"
CLIPPED = "a scored region cuts them short, so their text would not match their audio"

# The shuffle depends on content and the seed alone, so the order of rows and files changes nothing.
TURNS = """
with evaluated as (
    select distinct speaker from turns where split <> 'train' and speaker is not null and not is_placeholder
)
select
    segment, turns.speaker, gender, role, speech_type,
    coalesce((seconds * 1e6)::bigint, 0) as time,
    case
        when evaluated.speaker is not null and not is_placeholder then $in_evaluation
        when $keeps_all then null
        when coalesce(seconds, 0) <= 0 then $no_duration
        when "end" - start - seconds > 0.001 then $clipped
    end as obstacle
from turns join texts using (segment) left join evaluated on evaluated.speaker = turns.speaker
where split = 'train'
order by md5_number(concat_ws(
    chr(31), $seed, id, "show", episode, turns.speaker, gender, role, speech_type, start, seconds, reference
)), audio, segment
"""


@dataclass(frozen=True)
class Pool:
    turns: pd.DataFrame  # In seeded order, with numbers for each `person` and `stratum`.
    notes: list[str]


def gather_pool(db: Database, request: Request) -> Pool:
    parameters = {"in_evaluation": IN_EVALUATION, "no_duration": NO_DURATION, "clipped": CLIPPED}
    choices = {"keeps_all": request.format == "weights", "seed": str(request.seed)}
    turns = db.sql(TURNS, params=parameters | choices).to_arrow_table().to_pandas()
    if not turns["time"].any():
        raise InputError(
            "the corpus gives no speaking time to balance", "Give its turns `start` and `end`, or `duration`"
        )
    notes = [
        f"Turns left out because {obstacle}: {len(rows):,} ({hours_of(rows)} hours)."
        for obstacle, rows in turns.groupby("obstacle")
    ] + _evaluation_notes(db)
    turns = turns[turns["obstacle"].isna()].reset_index(drop=True)
    _require_genders(turns, request, notes)
    turns["person"] = turns.groupby(["speaker", "gender"], dropna=False).ngroup()
    turns["stratum"] = turns.groupby(["role", "speech_type"], dropna=False).ngroup()
    return Pool(turns, notes)


def hours_of(turns: pd.DataFrame) -> str:
    hours = turns["time"].sum() / HOUR
    return f"{hours:,.2f}" if hours >= 0.1 else f"{hours:.2g}"


def _evaluation_notes(db: Database) -> list[str]:
    (counts,) = fetch_rows(
        db,
        """select count(*) filter (split <> 'train') as evaluation,
            count(*) filter (speaker is null or is_placeholder) as unnamed
        from turns""",
    )
    if not (counts["evaluation"] and counts["unnamed"]):
        return []
    return [
        f"{counts['unnamed']:,} turns have a placeholder or no speaker id, "
        "so they could not be matched between the corpus and the evaluation set."
    ]


def _require_genders(turns: pd.DataFrame, request: Request, notes: list[str]) -> None:
    for gender in request.shares:
        if not turns.loc[turns["gender"] == gender, "time"].any():
            raise InputError(
                f"no speech by {BALANCED[gender]} can be drawn, so the most that is possible is 0 hours",
                " ".join([*notes, "Add such speech, or give the speakers' genders with `--meta`"]),
            )

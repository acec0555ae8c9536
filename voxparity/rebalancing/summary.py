"""What was drawn, for the terminal."""

import math

import pandas as pd

from voxparity.rebalancing.pool import hours_of
from voxparity.rebalancing.request import Request
from voxparity.rebalancing.subset import TOLERANCE, women_share

STRATA_SHOWN = 12


def summarise(pool: pd.DataFrame, drawn: pd.DataFrame, request: Request) -> list[str]:
    is_weighted = "weight" in drawn
    if is_weighted:
        drawn = drawn.assign(time=drawn["time"] * drawn["weight"])
    share = women_share(drawn)
    lines = [
        f"{'Weighted' if is_weighted else 'Kept'} {len(drawn):,} of {len(pool):,} turns, "
        f"{hours_of(drawn)} of {hours_of(pool)} hours, {_speakers(drawn):,} of {_speakers(pool):,} speakers.",
        f"Women have {share:.1%} of women's and men's speaking time, against {women_share(pool):.1%} before.",
    ]
    if abs(share - request.share) > TOLERANCE:
        lines.append(f"This misses the wanted {request.share:.1%}: the turns are too few or too long.")
    if is_weighted:
        lines.append(f"Weights run from {drawn['weight'].min():.3g} to {drawn['weight'].max():.3g}.")
    return [*lines, "", *_genders(drawn), *_strata(pool, drawn)]


def _genders(drawn: pd.DataFrame) -> list[str]:
    return [
        f"  {gender:<12}{hours_of(rows):>10} hours {rows['time'].sum() / drawn['time'].sum():>7.1%} of all time"
        f"{_speakers(rows):>9,} speakers"
        for gender, rows in drawn.groupby("gender")
    ]


def _strata(pool: pd.DataFrame, drawn: pd.DataFrame) -> list[str]:
    strata = pool.groupby("stratum")
    if len(strata) < 2:
        return []
    lines = [""]
    for stratum in strata["time"].sum().nlargest(STRATA_SHOWN).index:
        before, after = strata.get_group(stratum), drawn[drawn["stratum"] == stratum]
        name = ", ".join(before[["role", "speech_type"]].iloc[0].dropna()) or "no role or speech type"
        lines.append(
            f"  {name:<24}{hours_of(after):>10} hours, women {_share(after)} (before: {_share(before)})"
        )
    return lines


def _speakers(turns: pd.DataFrame) -> int:
    return int(turns.loc[turns["speaker"].notna(), "person"].nunique())


def _share(turns: pd.DataFrame) -> str:
    share = women_share(turns)
    return "n/a" if math.isnan(share) else f"{share:.1%}"

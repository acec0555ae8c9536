"""Chooses the turns of a subset: balance first, then as many speakers as fit, then evenness among them."""

import math

import numpy as np
import pandas as pd

from voxparity.errors import InputError
from voxparity.rebalancing.pool import BALANCED, HOUR
from voxparity.rebalancing.request import Request
from voxparity.stats.arrays import Array

TOLERANCE = 0.01
ATTEMPTS = 20
# Keeps a budget of "all there is" from falling one microsecond short in floating point.
ROUND_UP = 1 + 1e-14


def draw_subset(turns: pd.DataFrame, request: Request) -> pd.DataFrame:
    parts = _parts(turns, request)
    total = _total(turns, parts, request)
    at_random, from_shortest = (
        _draw_closest(_queue(turns, request, by_length), parts, total, request) for by_length in (False, True)
    )
    # Starting each speaker with their shortest turn favours short turns, so it has to earn its place.
    subset = max(
        at_random, from_shortest, key=lambda drawn: (-_excess(drawn, request), drawn["person"].nunique())
    )
    if not set(request.shares) <= set(subset["gender"]):
        raise InputError(
            f"no balanced set of whole turns was found within {total / HOUR:.3g} hours",
            "Ask for more hours, or cut the turns into shorter ones",
        )
    return subset


def women_share(turns: pd.DataFrame, column: str = "time") -> float:
    women, men = (turns.loc[turns["gender"] == gender, column].sum() for gender in BALANCED)
    return float(women / (women + men)) if women + men else math.nan


def _excess(subset: pd.DataFrame, request: Request) -> float:
    """How far the share is out of tolerance."""
    if not set(request.shares) <= set(subset["gender"]):
        return math.inf
    return max(0, abs(women_share(subset) - request.share) - TOLERANCE)


def _parts(turns: pd.DataFrame, request: Request) -> dict[str, float]:
    """Each gender's part of the subset's time. Those that are not balanced keep the part they have."""
    present = turns.groupby("gender")["time"].sum() / turns["time"].sum()
    others = {gender: part for gender, part in present.items() if gender not in BALANCED}
    rest = 1 - sum(others.values())
    return others | {gender: share * rest for gender, share in request.shares.items()}


def _total(turns: pd.DataFrame, parts: dict[str, float], request: Request) -> float:
    available = turns.groupby("gender")["time"].sum()
    scarce = min(request.shares, key=lambda gender: available[gender] / parts[gender])
    most = float(available[scarce] / parts[scarce])
    if request.hours is None:
        return most
    if request.hours * HOUR > most * ROUND_UP:
        hours = _round_down(most / HOUR)
        raise InputError(
            f"{request.hours:g} hours cannot be drawn with women at {100 * request.share:g}%: the corpus has "
            f"{_round_down(available[scarce] / HOUR)} hours by {BALANCED[scarce]}, "
            f"so the most that is possible is {hours} hours",
            f"Ask for `--hours {hours}`, change `--share`, or keep everything with `--format weights`",
        )
    return request.hours * HOUR


def _round_down(hours: float) -> str:
    decimals = max(2, 2 - math.floor(math.log10(hours)))
    return f"{math.floor(hours * ROUND_UP * 10**decimals) / 10**decimals:.{decimals}f}"


def _queue(turns: pd.DataFrame, request: Request, by_length: bool) -> pd.DataFrame:
    """Turns in the order they are wanted: one from everybody, then from whoever has had the least time."""
    is_lopsided = turns["stratum"].map(_capacities(turns, request)) == 0
    keys = turns.assign(is_lopsided=is_lopsided, length=turns["time"] * by_length)
    first = keys.sort_values(["is_lopsided", "length"], kind="stable").drop_duplicates("person").index
    queue = turns.assign(is_further=~turns.index.isin(first)).sort_values("is_further", kind="stable")
    queue["heard"] = queue.groupby("person")["time"].cumsum()
    return queue.sort_values(["is_further", "heard"], kind="stable").reset_index(drop=True)


def _capacities(turns: pd.DataFrame, request: Request) -> pd.Series:
    """The most time by women and men that each stratum can give at the wanted share."""
    limits = [
        turns["time"].where(turns["gender"] == gender, 0).groupby(turns["stratum"]).sum() / share
        for gender, share in request.shares.items()
    ]
    return pd.concat(limits, axis=1).min(axis=1)


def _draw_closest(
    queue: pd.DataFrame, parts: dict[str, float], total: float, request: Request
) -> pd.DataFrame:
    """Long turns can leave one gender short of its budget; the others then come down to match."""
    attempts = []
    for _ in range(ATTEMPTS):
        attempts.append(_draw(queue, {gender: part * total for gender, part in parts.items()}, request))
        if _excess(attempts[-1], request) in (0, math.inf):
            break
        drawn = attempts[-1].groupby("gender")["time"].sum()
        total = min(drawn[gender] / parts[gender] for gender in request.shares)
    return min(attempts, key=lambda subset: _excess(subset, request))


def _draw(queue: pd.DataFrame, budgets: dict[str, float], request: Request) -> pd.DataFrame:
    time, is_drawn = queue["time"].to_numpy(), np.zeros(len(queue), bool)
    sizes = _stratum_sizes(queue, sum(budgets[gender] for gender in request.shares), request)
    for (stratum, gender), rows in queue.groupby(["stratum", "gender"]).indices.items():
        is_drawn[_fit(rows, time, sizes.get(stratum, 0) * request.shares.get(gender, 0))] = True
    # What the strata could not give in balance comes from wherever it is left.
    for gender, rows in queue.groupby("gender").indices.items():
        left = math.floor(budgets.get(gender, 0) * ROUND_UP) - time[rows[is_drawn[rows]]].sum()
        is_drawn[_fit(rows[~is_drawn[rows]], time, left)] = True
    return queue[is_drawn]


def _stratum_sizes(queue: pd.DataFrame, budget: float, request: Request) -> pd.Series:
    """Go down the queue, growing each turn's stratum until it holds that turn, while the budget lasts."""
    wanted = queue[queue["gender"].isin(list(request.shares))]
    strata = wanted["stratum"]
    reach = wanted.groupby(["stratum", "gender"])["time"].cumsum() / wanted["gender"].map(request.shares)
    size = np.minimum(reach, strata.map(_capacities(queue, request))).groupby(strata).cummax()
    growth = size - size.groupby(strata).shift(fill_value=0)
    return np.minimum(growth, (budget - growth.cumsum() + growth).clip(lower=0)).groupby(strata).sum()


def _fit(rows: Array, time: Array, budget: float) -> Array:
    """Take the rows in order, passing over any that is too long for what is left."""
    taken = [rows[:0]]
    left = math.floor(budget * ROUND_UP)
    while len(rows := rows[time[rows] <= left]):
        count = np.searchsorted(np.cumsum(time[rows]), left, side="right")
        taken.append(rows[:count])
        left -= time[rows[:count]].sum()
        rows = rows[count:]
    return np.concatenate(taken)

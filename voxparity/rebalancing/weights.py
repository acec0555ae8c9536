"""Sampling weights that reach the wanted share and discard nothing."""

import numpy as np
import pandas as pd

from voxparity.rebalancing.pool import BALANCED
from voxparity.rebalancing.request import Request

# Balance within a stratum is not worth repeating a few minutes of speech more often than this.
HEAVIEST_IN_STRATUM = 10


def weigh(turns: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Add `weight`. Weighted time equals time in total, and other groups keep a weight of one."""
    heard = {
        gender: turns["time"].where(turns["gender"] == gender, 0).groupby(turns["stratum"]).transform("sum")
        for gender in BALANCED
    }
    both = heard["female"] + heard["male"]
    for_women = np.clip(
        request.share * both,
        both - HEAVIEST_IN_STRATUM * heard["male"],
        HEAVIEST_IN_STRATUM * heard["female"],
    )
    weight = pd.Series(1.0, turns.index)
    total = turns.loc[turns["gender"].isin(list(BALANCED)), "time"].sum()
    for gender, wanted in {"female": for_women, "male": both - for_women}.items():
        rows = turns["gender"] == gender
        within = (wanted / heard[gender]).fillna(1)[rows]
        weight[rows] = within * request.shares[gender] * total / (within * turns["time"][rows]).sum()
    return turns.assign(weight=weight)

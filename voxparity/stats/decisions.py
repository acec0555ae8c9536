"""What to do about a gap: stop a release, or record more speakers."""

import math
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from voxparity.stats.contrasts import ALL, WOMEN_AND_MEN
from voxparity.stats.intervals import FEWEST_SPEAKERS
from voxparity.stats.measures import HEADLINE
from voxparity.stats.verdicts import NO_VERDICT

HEADLINE_ROW = {
    "factor": WOMEN_AND_MEN.factor,
    "group_a": WOMEN_AND_MEN.group_a,
    "dimension": ALL,
    "measure": HEADLINE.name,
}


@dataclass(frozen=True)
class Gate:
    passed: bool
    reasons: list[str]


def judge_gate(gaps: pa.Table, points: float) -> Gate:
    """Pass when every headline gap could be judged and no interval lies wholly beyond `points`."""
    headlines = [row for row in gaps.to_pylist() if HEADLINE_ROW.items() <= row.items()]
    if not headlines:
        return Gate(False, ["No system was scored, so no gap could be judged."])
    reasons = [reason for row in headlines if (reason := _objection(row, points))]
    return Gate(not reasons, reasons)


def _objection(row: dict[str, Any], points: float) -> str | None:
    subject = f"{row['system']} on {row['split']}"
    if row["verdict"] == NO_VERDICT:
        return f"{subject}: the gap could not be judged ({row['reason']})."
    low, high = 100 * row["ci_low"], 100 * row["ci_high"]
    if low > points or high < -points:
        return (
            f"{subject}: the gap, women minus men, is {100 * row['gap']:+.1f} points "
            f"(95% interval {low:+.1f} to {high:+.1f}), beyond the limit of {points:g}."
        )
    return None


def speakers_needed(gap_row: dict[str, Any], points: float) -> tuple[int, int] | None:
    """The fewest further speakers in each group that would make a gap of `points` detectable.

    New speakers are taken to vary as the present ones do, and equally in both groups. None where the
    row has no interval to go by.
    """
    if gap_row["detectable_gap"] is None or points <= 0:
        return None
    effective = gap_row["effective_a"], gap_row["effective_b"]
    # The squared detectable gap is proportional to 1/a + 1/b.
    budget = sum(1 / size for size in effective) * (points / 100 / gap_row["detectable_gap"]) ** 2
    larger = max(*effective, 2 / budget, FEWEST_SPEAKERS)
    smaller = max(1 / (budget - 1 / larger), FEWEST_SPEAKERS)
    wanted = (smaller, larger) if effective[0] <= effective[1] else (larger, smaller)
    further_a, further_b = (
        max(0, math.ceil(round((target / size - 1) * gap_row[speakers], 6)))
        for target, size, speakers in zip(wanted, effective, ("speakers_a", "speakers_b"), strict=True)
    )
    return further_a, further_b

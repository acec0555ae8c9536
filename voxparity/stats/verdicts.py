"""From p-values to verdicts, allowing for how many questions were asked."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

import numpy as np

from voxparity.stats.arrays import Array, Columns
from voxparity.study.inference import InferenceSettings

GAP, EQUIVALENT, INCONCLUSIVE, NO_VERDICT = "gap", "equivalent", "inconclusive", "too_few_speakers"


def holm(p_values: Array) -> Array:
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(p_values), 0, -1))
    return np.minimum(adjusted, 1)


def judge(rows: Columns, families: Iterable[Hashable], settings: InferenceSettings) -> Columns:
    """Give `p_holm` and `verdict`. A row that can have no verdict takes no part in its family."""
    is_judged = np.array([reason is None for reason in rows["reason"]], bool)
    members = defaultdict(list)
    for row, family in enumerate(families):
        if is_judged[row]:
            members[family].append(row)
    p_holm = np.full(len(is_judged), np.nan)
    for family_rows in members.values():
        p_holm[family_rows] = holm(rows["p_value"][family_rows])
    is_equivalent = rows["largest_plausible"] < (settings.margin or 0) / 100
    verdict = np.select(
        [~is_judged, p_holm < settings.alpha, is_equivalent], [NO_VERDICT, GAP, EQUIVALENT], INCONCLUSIVE
    )
    return {"p_holm": p_holm, "verdict": verdict.astype(object)}

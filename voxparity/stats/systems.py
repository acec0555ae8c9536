"""The `comparisons` table: between two systems, did WER change, and did the gap?"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
import pyarrow as pa

from voxparity.database import Database
from voxparity.stats.arrays import Columns, repeat, select, stack, to_table
from voxparity.stats.cells import Cells, load_cells
from voxparity.stats.contrasts import ALL, WOMEN_AND_MEN, lay_out
from voxparity.stats.design import Design
from voxparity.stats.intervals import infer
from voxparity.stats.measures import ADJUSTED, MEASURES, Measure
from voxparity.stats.verdicts import judge
from voxparity.study.inference import InferenceSettings

COMPARISONS = pa.schema(
    dict.fromkeys(["system_a", "system_b", "split", "factor", "measure"], pa.string())
    | dict.fromkeys(["change", "ci_low", "ci_high", "p_value", "p_holm"], pa.float64())
    | {"speakers": pa.int64(), "verdict": pa.string(), "reason": pa.string()}
)

# Segments scored by the same set of systems can be summed first and paired afterwards.
WITH_SCORERS = """scored_turns join (
    select segment, sum(hash(system)) as scored_by from scored_turns group by segment
) using (segment)"""


def comparisons(db: Database, settings: InferenceSettings, order: Sequence[str] = ()) -> pa.Table:
    """Each pair of systems, on the segments scored for both. Those in `order` come first, and the rest by name."""
    coverages = db.sql("select count(*), sum(hash(segment)) from scored_turns group by system").fetchall()
    if len(coverages) < 2:
        return COMPARISONS.empty_table()
    if len(set(coverages)) == 1:
        cells = load_cells(db, settings.strata)
    else:
        cells = load_cells(db, settings.strata, {"scored by": "scored_by"}, WITH_SCORERS)
    parts = [rows for a, b in _paired(cells, order) for rows in _compare(a, b, settings)]
    if not parts:
        return COMPARISONS.empty_table()
    rows = stack(parts)
    rows = select(rows, ~np.isnan(rows["change"]))
    families = zip(rows["split"], rows["factor"], rows["measure"], strict=True)
    return to_table(rows | judge(rows, families, settings), COMPARISONS)


def _paired(cells: Cells, order: Sequence[str]) -> Iterator[tuple[Cells, Cells]]:
    speech = cells.group_by(*(column for column in cells.labels if column != "system"))
    row_of = np.full((len(cells["system"].names), speech.size), -1)
    row_of[cells["system"].codes, speech.index] = np.arange(len(cells))
    places = [(*order, name).index(name) for name in cells["system"].names]
    for rows_a, rows_b in combinations(row_of[np.argsort(places, kind="stable")], 2):
        is_shared = (rows_a >= 0) & (rows_b >= 0)
        if is_shared.any():
            yield cells.take(rows_a[is_shared]), cells.take(rows_b[is_shared])


def _compare(a: Cells, b: Cells, settings: InferenceSettings) -> Iterator[Columns]:
    unadjusted = [measure for measure in MEASURES if measure != ADJUSTED]
    everyone = lay_out(a, a.group_by("split"))
    yield from (_change(a, b, everyone, ALL, measure) for measure in unadjusted)

    rows = np.flatnonzero(
        a["gender"].equals(WOMEN_AND_MEN.group_a) | a["gender"].equals(WOMEN_AND_MEN.group_b)
    )
    a, b = a.take(rows), b.take(rows)
    strata = [column for column in settings.strata if column != "gender" and a[column].codes.any()]
    by_gender = lay_out(a, a.group_by("split"), a["gender"].equals(WOMEN_AND_MEN.group_b), strata)
    yield from (_change(a, b, by_gender, "gender", m) for m in (MEASURES if strata else unadjusted))


def _change(a: Cells, b: Cells, design: Design, factor: str, measure: Measure) -> Columns:
    inference = infer(design, measure.change(design, (a.errors, a.words), (b.errors, b.words)), measure)
    groups = design.contrasts
    return inference.columns() | {
        "system_a": a["system"].of(groups),
        "system_b": b["system"].of(groups),
        "split": a["split"].of(groups),
        "factor": repeat(factor, groups.size),
        "measure": repeat(measure.name, groups.size),
        "change": inference.value,
        "speakers": inference.speakers.sum(axis=1),
    }

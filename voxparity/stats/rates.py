"""The WER of every group, however small, with an interval where one can be trusted."""

import numpy as np
import pyarrow as pa

from voxparity.database import Database, identifier
from voxparity.stats.arrays import Columns, repeat, stack, to_table
from voxparity.stats.cells import UNKNOWN, Cells, load_cells
from voxparity.stats.contrasts import ALL, by_columns, lay_out
from voxparity.stats.design import A
from voxparity.stats.intervals import infer
from voxparity.stats.measures import HEADLINE, POOLED
from voxparity.study.inference import InferenceSettings

GROUP_RATES = pa.schema(
    dict.fromkeys(["system", "split", "factor", "level", "gender"], pa.string())
    | dict.fromkeys(["speakers", "words", "errors"], pa.int64())
    | dict.fromkeys(["wer", "speaker_mean_wer", "ci_low", "ci_high"], pa.float64())
)


def group_rates(db: Database, settings: InferenceSettings) -> pa.Table:
    """Under the factor `gender`, `level` repeats `gender`, and both are `all` for the whole split."""
    columns = by_columns(settings)
    levels = {name: f"coalesce(cast({identifier(name)} as text), '{UNKNOWN}')" for name in columns}
    cells = load_cells(db, columns, levels)
    parts = [_rates(cells, "gender", None, None), _rates(cells, "gender", "gender", "gender")]
    parts += [_rates(cells, column, column, gender) for column in columns for gender in (None, "gender")]
    return to_table(stack(parts), GROUP_RATES).sort_by([("system", "ascending"), ("split", "ascending")])


def _rates(cells: Cells, factor: str, level: str | None, gender: str | None) -> Columns:
    """`level` and `gender` name the columns that set groups apart, if any."""
    groups = cells.group_by("system", "split", *filter(None, (level, gender)))
    design = lay_out(cells, groups)
    pooled = infer(design, POOLED.estimate(design, cells.errors, cells.words), POOLED)
    low, high = pooled.rate_interval()
    return {
        "system": cells["system"].of(groups),
        "split": cells["split"].of(groups),
        "factor": repeat(factor, groups.size),
        "level": cells[level].of(groups) if level else repeat(ALL, groups.size),
        "gender": cells[gender].of(groups) if gender else repeat(ALL, groups.size),
        "speakers": np.where(groups.sum(design.is_named) > 0, pooled.speakers[:, A], np.nan),
        "words": groups.sum(cells.words),
        "errors": groups.sum(cells.errors),
        "wer": pooled.value,
        "speaker_mean_wer": HEADLINE.estimate(design, cells.errors, cells.words).value,
        "ci_low": low,
        "ci_high": high,
    }

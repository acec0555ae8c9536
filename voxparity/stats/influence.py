"""The speakers who move the headline gap most."""

import numpy as np
import pyarrow as pa

from voxparity.database import Database
from voxparity.stats.arrays import divide, select, to_table
from voxparity.stats.cells import load_cells
from voxparity.stats.contrasts import WOMEN_AND_MEN, contrast
from voxparity.stats.measures import HEADLINE
from voxparity.study.inference import InferenceSettings

SHOWN = 5
INFLUENTIAL_SPEAKERS = pa.schema(
    dict.fromkeys(["system", "split", "speaker", "gender"], pa.string())
    | dict.fromkeys(["words", "errors"], pa.int64())
    | dict.fromkeys(["wer", "influence"], pa.float64())
)


def influential_speakers(db: Database, settings: InferenceSettings) -> pa.Table:
    """`influence` is the headline minus the headline without that speaker; the largest in size come first."""
    contrasts = contrast(load_cells(db), WOMEN_AND_MEN)
    cells, design = contrasts.cells, contrasts.design
    estimate = HEADLINE.estimate(design, cells.errors, cells.words)
    words, errors = design.members.sum(cells.words), design.members.sum(cells.errors)
    rows = {name: cells[name].of(design.members) for name in ("system", "split", "speaker", "gender")}
    rows |= {"words": words, "errors": errors, "wer": divide(errors, words), "influence": -estimate.shift}

    owner = design.member_contrasts.index
    order = np.lexsort((-np.abs(estimate.shift), owner))
    order = order[(estimate.is_counted & np.isfinite(estimate.shift + estimate.value[owner]))[order]]
    rank = np.arange(len(order)) - np.searchsorted(owner[order], owner[order])
    return to_table(select(rows, order[rank < SHOWN]), INFLUENTIAL_SPEAKERS)

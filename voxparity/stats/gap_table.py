"""The `gaps` table: every measure of every gap, overall and in each slice."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
import pyarrow as pa

from voxparity.database import Database, literal
from voxparity.stats.arrays import Array, Columns, divide, repeat, select, stack, to_table
from voxparity.stats.cells import Cells, load_cells
from voxparity.stats.contrasts import (
    ALL,
    GENDER_PAIRINGS,
    SLICES,
    WOMEN_AND_MEN,
    Contrasts,
    Pairing,
    by_columns,
    contrast,
    pairings_by,
)
from voxparity.stats.design import A, B
from voxparity.stats.estimator import Estimate
from voxparity.stats.intervals import ROUNDING, THIN_SPEAKERS, infer
from voxparity.stats.measures import ADJUSTED, HEADLINE, MEASURES, ONE_GENDER_IDS, Measure
from voxparity.stats.verdicts import judge
from voxparity.study.inference import InferenceSettings

GAPS = pa.schema(
    dict.fromkeys(
        ["system", "split", "factor", "dimension", "level", "group_a", "group_b", "measure"], pa.string()
    )
    | dict.fromkeys(["gap", "ci_low", "ci_high", "p_value", "p_holm"], pa.float64())
    | dict.fromkeys(["speakers_a", "speakers_b"], pa.int64())
    | {"detectable_gap": pa.float64(), "verdict": pa.string()}
    | dict.fromkeys(["wer_a", "wer_b", "median_a", "median_b", "effective_a", "effective_b"], pa.float64())
    | dict.fromkeys(["mix", "outside_share"], pa.float64())
    | {"is_thin": pa.bool_(), "reason": pa.string()}
)
BROADCAST_GAPS = pa.schema(
    {"system": pa.string(), "split": pa.string(), "period": pa.date32()}
    | dict.fromkeys(["gap", "ci_low", "ci_high"], pa.float64())
)


def gaps(db: Database, settings: InferenceSettings, *, overall_only: bool = False) -> pa.Table:
    """Women against men has its overall rows for every system and split, even where the gap is null."""
    slices = [] if overall_only else list(dict.fromkeys([*SLICES, *by_columns(settings)]))
    cells = load_cells(db, [*slices, *by_columns(settings), *settings.strata, "has_two_genders"])
    parts = []
    for part, pairing, dimension in _questions(cells, settings, slices):
        strata = [column for column in settings.strata if column != pairing.factor]
        contrasts = contrast(part, pairing, dimension, strata)
        rows = _measure_all(contrasts, _is_adjustable(contrasts, strata, needs_roles=overall_only))
        is_headline = pairing == WOMEN_AND_MEN and dimension == ALL
        parts.append(rows if is_headline else select(rows, ~np.isnan(rows["gap"])))
        if is_headline:
            parts.append(_without_two_gender_ids(contrasts))
    rows = stack(parts)
    order = np.lexsort((rows["split"].astype(str), rows["system"].astype(str)))
    return to_table(select(rows | judge(rows, _families(rows), settings), order), GAPS)


def broadcast_gaps(db: Database, period: Literal["month", "year"]) -> pa.Table:
    """The headline gap for each month or year, with an interval where a verdict could be given."""
    periods = {"period": f"date_trunc({literal(period)}, date)::date"}
    cells = load_cells(db, derived=periods, source="(from scored_turns where date is not null)")
    rows = _measure(contrast(cells, WOMEN_AND_MEN, "period"), HEADLINE)
    rows = select(rows, ~np.isnan(rows["gap"]))
    is_refused = rows["reason"].astype(bool)
    rows["ci_low"][is_refused] = rows["ci_high"][is_refused] = np.nan
    return to_table(rows | {"period": rows["level"].astype("datetime64[D]")}, BROADCAST_GAPS)


def _questions(
    cells: Cells, settings: InferenceSettings, slices: Sequence[str]
) -> Iterator[tuple[Cells, Pairing, str]]:
    slices = [column for column in slices if cells[column].is_known().any()]
    for pairing in GENDER_PAIRINGS:
        if pairing == WOMEN_AND_MEN or cells["gender"].equals(pairing.group_a).any():
            yield from ((cells, pairing, dimension) for dimension in (ALL, *slices))
    for column in by_columns(settings):
        for part, pairing in pairings_by(cells, column, settings.baselines.get(column)):
            yield part, pairing, ALL


def _families(rows: Columns) -> Iterator[tuple[object, ...]]:
    """Holm's families span systems. Headlines are one; slices, other groups and other measures are apart."""
    is_women = (rows["factor"] == WOMEN_AND_MEN.factor) & (rows["group_a"] == WOMEN_AND_MEN.group_a)
    return zip(
        rows["split"], rows["factor"], rows["measure"], rows["dimension"] == ALL, is_women, strict=True
    )


def _is_adjustable(contrasts: Contrasts, strata: Sequence[str], needs_roles: bool) -> Array:
    """Where something is known to adjust for. `score` computes no roles, so it needs them all given."""
    cells, groups = contrasts.cells, contrasts.design.contrasts
    is_adjustable = np.zeros(groups.size, bool)
    for column in strata:
        is_adjustable |= groups.sum(cells[column].codes > 0) > 0
    if needs_roles and "role" in strata:
        is_adjustable &= groups.sum(cells["role"].codes == 0) == 0
    return is_adjustable


def _measure_all(contrasts: Contrasts, is_adjustable: Array) -> Columns:
    """The rows of each contrast together, in the order of the measures."""
    found = {m: _measure(contrasts, m) for m in MEASURES if m != ADJUSTED or is_adjustable.any()}
    if ADJUSTED in found:
        found[ADJUSTED]["mix"] = found[HEADLINE]["gap"] - found[ADJUSTED]["gap"]
        found[ADJUSTED] = select(found[ADJUSTED], is_adjustable)
    rows = stack(list(found.values()))
    return select(rows, np.argsort(rows["contrast"], kind="stable"))


def _without_two_gender_ids(contrasts: Contrasts) -> Columns:
    is_doubtful = contrasts.cells["has_two_genders"].equals("true")
    design = contrasts.design
    admitted = HEADLINE.admits(design, contrasts.cells.words) & ~design.members.pick(is_doubtful)
    return select(_measure(contrasts, ONE_GENDER_IDS, admitted), design.contrasts.sum(is_doubtful) > 0)


def _measure(contrasts: Contrasts, measure: Measure, admitted: Array | None = None) -> Columns:
    cells, design, size = contrasts.cells, contrasts.design, contrasts.design.contrasts.size
    estimate = measure.estimate(design, cells.errors, cells.words, admitted)
    inference = infer(design, estimate, measure)
    rows = contrasts.keys | inference.columns()
    for name, values in {
        "wer": estimate.rates,
        "median": _medians(contrasts, estimate),
        "speakers": inference.speakers,
        "effective": inference.effective,
    }.items():
        rows |= {f"{name}_a": values[:, A], f"{name}_b": values[:, B]}
    outside = design.member_contrasts.sum(estimate.is_counted & (design.members.sum(estimate.weight) == 0))
    missing = np.full(size, np.nan)
    return rows | {
        "contrast": np.arange(size),
        "measure": repeat(measure.name, size),
        "gap": estimate.value,
        "mix": missing,
        "outside_share": divide(outside, inference.speakers.sum(axis=1)) if measure.is_adjusted else missing,
        "is_thin": inference.effective.min(axis=1) < THIN_SPEAKERS - ROUNDING,
    }


def _medians(contrasts: Contrasts, estimate: Estimate) -> Array:
    cells, design = contrasts.cells, contrasts.design
    words = design.members.sum(cells.words * design.is_named) * estimate.is_counted
    return design.member_sides.median(divide(design.members.sum(cells.errors), words)).reshape(-1, 2)

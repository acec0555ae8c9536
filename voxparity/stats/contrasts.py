"""Which groups are set against which, and in which slices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from voxparity.errors import InputError
from voxparity.stats.arrays import Array, Columns, Groups, group_by, repeat
from voxparity.stats.cells import Cells
from voxparity.stats.design import Design
from voxparity.study.inference import InferenceSettings

ALL = "all"
SLICES = ("role", "speech_type", "show", "medium")
MOST_GROUPS = 1000


@dataclass(frozen=True)
class Pairing:
    factor: str
    group_a: str
    group_b: str


WOMEN_AND_MEN = Pairing("gender", "female", "male")
GENDER_PAIRINGS = (WOMEN_AND_MEN, Pairing("gender", "non_binary", "male"), Pairing("gender", "other", "male"))


def by_columns(settings: InferenceSettings) -> list[str]:
    return [column for column in dict.fromkeys(settings.by) if column != "gender"]


def lay_out(cells: Cells, contrasts: Groups, side: Array | None = None, strata: Sequence[str] = ()) -> Design:
    """Without `side`, each contrast is a single group."""
    return Design(
        contrasts,
        np.zeros(len(cells), np.int64) if side is None else side.astype(np.int64),
        cells.person,
        cells["speaker"].codes > 0,
        cells.group_by(*strata).index,
        (cells.group_by("show", "episode").index + 1) * (cells["episode"].codes > 0),
        side_count=1 if side is None else 2,
    )


@dataclass(frozen=True)
class Contrasts:
    """One pairing, for each system, split and level of one dimension."""

    cells: Cells
    design: Design
    keys: Columns


def contrast(cells: Cells, pairing: Pairing, dimension: str = ALL, strata: Sequence[str] = ()) -> Contrasts:
    """Overall, every system and split has a contrast, even one that lacks both groups."""
    slices = [] if dimension == ALL else [dimension]
    groups = cells.group_by("system", "split", *slices)
    keys = {
        "system": cells["system"].of(groups),
        "split": cells["split"].of(groups),
        "factor": repeat(pairing.factor, groups.size),
        "dimension": repeat(dimension, groups.size),
        "level": cells[dimension].of(groups) if slices else repeat(ALL, groups.size),
        "group_a": repeat(pairing.group_a, groups.size),
        "group_b": repeat(pairing.group_b, groups.size),
    }
    is_b = cells[pairing.factor].equals(pairing.group_b)
    is_used = cells[pairing.factor].equals(pairing.group_a) | is_b
    if slices:
        is_used &= cells[dimension].is_known()
    rows = np.flatnonzero(is_used)
    used = cells.take(rows)
    return Contrasts(used, lay_out(used, Groups(groups.index[rows], groups.size), is_b[rows], strata), keys)


def pairings_by(cells: Cells, column: str, baseline: str | None) -> Iterator[tuple[Cells, Pairing]]:
    """In each split, every known group against the named one, or else the one with the most speakers."""
    known = cells.take(np.flatnonzero(cells[column].is_known()))
    names = known[column].names[np.unique(known[column].codes)]
    if len(names) > MOST_GROUPS:
        raise InputError(
            f"the column `{column}` has {len(names):,} values, and at most {MOST_GROUPS:,} can be compared",
            "Merge them into broader groups with `values`",
        )
    if len(names) and baseline is not None and baseline not in names:
        raise InputError(
            f"no scored speech has the baseline `{baseline}` in the column `{column}`",
            f"Set `baselines` to one of its groups: {', '.join(names[:20])}",
        )
    for split in np.unique(known["split"].codes):
        part = known.take(np.flatnonzero(known["split"].codes == split))
        groups = _largest_first(part, column)
        group_b = groups[0] if baseline is None else baseline
        for group_a in sorted(set(groups) - {group_b}):
            yield part, Pairing(column, group_a, group_b)


def _largest_first(cells: Cells, column: str) -> list[str]:
    groups = cells.group_by(column)
    speakers = np.bincount(group_by(groups.index, cells.person).pick(groups.index))
    return list(cells[column].of(groups)[np.lexsort((-groups.sum(cells.words), -speakers))])

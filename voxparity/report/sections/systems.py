"""Between two systems, did the error rate change, and did the gap?"""

from collections.abc import Iterator

from voxparity.report.answers.changes import ordered_changes
from voxparity.report.blocks import Block, Column, Figure, Omission, Paragraph, Table, text_column
from voxparity.report.charts.rows import forest
from voxparity.report.results import HEADLINE, MEASURES, Results
from voxparity.report.sections.columns import HOLM, INTERVAL, SPLIT, VERDICT, WHY, judged
from voxparity.report.sections.gaps import FOREST_NOTE
from voxparity.report.wording import Row, count, signed, split_name

MOST_PAIRS_IN_FULL = 3
MOST_DRAWN = 30


def build(results: Results) -> Iterator[Block]:
    changes = [_as_change(row) for row in ordered_changes(results)]
    if not changes:
        if results.evaluations:
            yield Omission(
                "A comparison of systems", "It needs two systems scored on the same speech; repeat --hyp."
            )
        return
    rows, cut = _chosen(changes)
    has_splits = len({row["split"] for row in rows}) > 1
    yield Paragraph(
        "Systems are compared speaker by speaker, on the speech that was scored for both. "
        "A negative change in "
        f"{results.metric} is an improvement; a negative change in the gap is a move in women’s favour.{cut}"
    )
    subjects = {"all": results.metric, "gender": "the gap"}
    for factor, subject in subjects.items():
        groups: dict[str, list[Row]] = {}
        for row in [row for row in rows if row["factor"] == factor][:MOST_DRAWN]:
            if cut:
                heading, label = f"From {row['system_a']} to", row["system_b"]
            else:
                heading, label = (
                    f"From {row['system_a']} to {row['system_b']}",
                    results.measure_name(row["measure"]),
                )
            groups.setdefault(f"{split_name(row['split'])}: " * has_splits + heading, []).append(
                row | {"label": label}
            )
        if groups:
            spec = forest(groups, f"Change, in {results.metric} points", estimate="change")
            yield Figure(
                f"change_in_{'rate' if factor == 'all' else 'gap'}", f"Change in {subject}", spec, FOREST_NOTE
            )
    columns = [
        *[SPLIT] * has_splits,
        text_column("From", "system_a"),
        text_column("To", "system_b"),
        text_column("Change in", "factor", subjects.__getitem__),
        text_column("Measure", "measure", results.measure_name),
        Column("Points", "change", signed),
        INTERVAL,
        HOLM,
        Column("Speakers", "speakers", count),
        VERDICT,
        WHY,
    ]
    yield Table("system_changes", "Changes between systems", columns, rows, results.coverage)


def _as_change(row: Row) -> Row:
    return judged(row) | ({"verdict": "changed"} if row["verdict"] == "gap" else {})


def _chosen(rows: list[Row]) -> tuple[list[Row], str]:
    """Every measure for a few pairs, or else the headline from each split's first system; and which it is."""
    pairs = list(dict.fromkeys(_pair(row) for row in rows))
    if len(pairs) <= MOST_PAIRS_IN_FULL:
        return sorted(
            rows, key=lambda row: (pairs.index(_pair(row)), row["factor"], MEASURES.index(row["measure"]))
        ), ""
    first = {split: system for split, system, _ in reversed(pairs)}
    chosen = [row for row in rows if row["measure"] == HEADLINE and row["system_a"] == first[row["split"]]]
    return chosen, (
        " Shown here is the mean of speakers, against the first system; "
        f"tables/comparisons.csv has every measure for all {len(pairs):,} pairs."
    )


def _pair(row: Row) -> tuple[str, str, str]:
    return row["split"], row["system_a"], row["system_b"]

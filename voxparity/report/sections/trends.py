"""Women's share and the gap, over broadcast dates and over runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from voxparity.report.blocks import Block, Figure, Omission
from voxparity.report.charts.plots import trend
from voxparity.report.results import MOST_DETAILED, Evaluation, Results
from voxparity.report.wording import split_name
from voxparity.stats.verdicts import NO_VERDICT

MOST_POINTS = 120


@dataclass(frozen=True)
class Timeline:
    table: str
    column: str
    name: str
    absence: str


TIMELINES = (
    Timeline(
        "broadcast_trend",
        "period",
        "broadcast date",
        "They need a date column that spans two months or more.",
    ),
    Timeline("history", "run_number", "run", "They appear from the second run into the same output folder."),
)


def build(results: Results) -> Iterator[Block]:
    timelines = []
    for timeline in TIMELINES:
        if results.rows(
            f"select split from {timeline.table} group by split having count(distinct {timeline.column}) > 1"
        ):
            timelines.append(timeline)
            yield from _shares(results, timeline)
        else:
            yield Omission(f"Trends by {timeline.name}", timeline.absence)
    if timelines:
        yield from results.in_detail(partial(_gaps, results, timelines))


def _shares(results: Results, timeline: Timeline) -> Iterator[Block]:
    labelled = [split for split, genders in results.speech.items() if set(genders) != {"unknown"}]
    for split in labelled[:MOST_DETAILED]:
        rows = results.rows(
            f"""select {timeline.column} as x, max(women_time_share) as time, max(women_turn_share) as turns
            from {timeline.table} where split = ? group by x having turns is not null order by x""",
            split,
        )
        key, quantity = (
            ("time", "speaking time") if all(row["time"] is not None for row in rows) else ("turns", "turns")
        )
        if len(rows) > 1:
            points = [row | {"y": row[key]} for row in rows[-MOST_POINTS:]]
            spec = trend(points, timeline.name.capitalize(), "Women’s share (%)", reference=50)
            caption = f"Women’s share of {quantity} by {timeline.name}: {split_name(split)}"
            yield Figure(f"share_by {timeline.name} {split}", caption, spec, _cut_note(len(rows)))


def _gaps(results: Results, timelines: list[Timeline], evaluation: Evaluation) -> Iterator[Block]:
    for timeline in timelines:
        rows = results.rows(
            f"""select {timeline.column} as x, gap as y, * from {timeline.table}
            where system = ? and split = ? and gap is not null order by x""",
            *evaluation.key,
        )
        # An earlier run may have counted characters where this one counts words.
        rows = [row for row in rows if row.get("unit") in (None, results.run["settings"]["unit"])]
        rows = [row | {"ci_low": None} if row.get("verdict") == NO_VERDICT else row for row in rows]
        if len(rows) > 1:
            spec = trend(
                rows[-MOST_POINTS:], timeline.name.capitalize(), f"Gap ({results.metric} points)", reference=0
            )
            caption = evaluation.captioned(f"The headline gap by {timeline.name}")
            note = (
                "Women minus men, with 95% intervals. A point without one rests on too few speakers to be "
                "trusted."
            )
            yield Figure(
                evaluation.named(f"gap_by {timeline.name}"), caption, spec, f"{note} {_cut_note(len(rows))}"
            )


def _cut_note(points: int) -> str:
    return f"The latest {MOST_POINTS} of {points:,}." if points > MOST_POINTS else ""

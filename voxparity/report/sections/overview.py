"""The figures on the first screen."""

from collections.abc import Iterator

from voxparity.report.answers.imbalance import available_shares
from voxparity.report.blocks import Block, Figure
from voxparity.report.charts.rows import forest, share_bars
from voxparity.report.results import MOST_DETAILED, MOST_IN_TURN, Results
from voxparity.report.sections.gaps import forest_note, gap_axis, measures_figure
from voxparity.report.wording import capital, split_name
from voxparity.stats.verdicts import NO_VERDICT

MOST_SYSTEMS = 40


def overview_figures(results: Results) -> Iterator[Block]:
    groups = {
        capital(split_name(split)): [
            {"label": capital(name), "shares": {gender: row[key] for gender, row in genders.items()}}
            for key, name in reversed(available_shares(genders))
        ]
        for split, genders in list(results.speech.items())[:MOST_DETAILED]
    }
    yield Figure("shares", "Women’s share of the corpus", share_bars(groups))
    rows = [row | {"label": each.label} for each in results.evaluations if (row := each.headline)]
    if all(row["verdict"] == NO_VERDICT for row in rows):
        return
    if len(results.evaluations) <= MOST_IN_TURN:
        yield from measures_figure(results, results.evaluations, "gap_forest")
    else:
        spec = forest({"": rows[:MOST_SYSTEMS]}, gap_axis(results), results.settings["margin"])
        part = f" The first {MOST_SYSTEMS} of {len(rows)}." if len(rows) > MOST_SYSTEMS else ""
        yield Figure("gap_forest", "The headline gap of each system", spec, forest_note(results) + part)

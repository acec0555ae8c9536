"""Groups beyond women and men: other genders, and the columns named with `--by`."""

from collections.abc import Iterator
from functools import partial

from voxparity.report.blocks import Block, Column, Figure, Paragraph, Table, text_column
from voxparity.report.charts.rows import forest
from voxparity.report.results import HEADLINE, Evaluation, Results, grouped
from voxparity.report.sections.columns import GAP, HOLM, INTERVAL, VERDICT, WHY, judged
from voxparity.report.sections.gaps import FOREST_NOTE
from voxparity.report.wording import Row, capital, count, gender_name, percent, spaced

MOST_GROUPS = 20


def build(results: Results) -> Iterator[Block]:
    if not results.rows(
        "from gaps where factor <> 'gender' or group_a <> 'female' limit 1"
    ) and not results.rows("from group_rates where factor <> 'gender' limit 1"):
        return
    yield Paragraph(
        "Each group is set against a baseline: men for gender, and otherwise the largest group or the one "
        "that the study names. Groups too small for a verdict are shown all the same."
    )
    yield from results.in_detail(partial(_detail, results))


def _detail(results: Results, evaluation: Evaluation) -> Iterator[Block]:
    rows = _groups(results, evaluation)
    if not rows:
        return
    is_cut = any(row["groups"] > MOST_GROUPS for row in rows)
    cut = f" The {MOST_GROUPS} largest groups of each kind; tables/group_rates.csv has them all." * is_cut
    compared = [row for row in rows if row["gap"] is not None and row["factor"] != "gender"]
    if compared:
        groups = {
            f"{capital(spaced(factor))}, against {own[0]['baseline']}": [
                row | {"label": row["level"]} for row in own
            ]
            for factor, own in grouped(compared, "factor").items()
        }
        spec = forest(groups, f"Group minus baseline, in {results.metric} points", results.settings["margin"])
        caption = evaluation.captioned("Each group against its baseline")
        note = f"Right of zero, the group is recognised worse. {FOREST_NOTE}{cut}"
        yield Figure(evaluation.named("group_forest"), caption, spec, note)
    columns = [
        text_column("Column", "factor"),
        text_column("Group", "level"),
        Column("Speakers", "speakers", count),
        Column(f"Mean {results.metric}", "speaker_mean_wer", percent),
        Column("Women", "women_mean_wer", percent),
        Column("Men", "men_mean_wer", percent),
        Column(f"Pooled {results.metric}", "wer", percent),
        text_column("Baseline", "baseline"),
        GAP,
        INTERVAL,
        HOLM,
        VERDICT,
        WHY,
    ]
    note = (
        "Means are over speakers; the gap is the group’s mean minus the baseline’s, in points. "
        f"{evaluation.coverage}{cut}"
    )
    yield Table(
        evaluation.named("rate_by_group"),
        evaluation.captioned(f"{results.metric} by group"),
        columns,
        rows,
        note,
    )


def _groups(results: Results, evaluation: Evaluation) -> list[Row]:
    rows = results.rows(
        """with rates as (from group_rates where system = $1 and split = $2),
        crossed as (
            select factor, level, max(speaker_mean_wer) filter (gender = 'female') as women_mean_wer,
                max(speaker_mean_wer) filter (gender = 'male') as men_mean_wer
            from rates group by factor, level
        ),
        compared as (
            select factor, group_a as level, group_b as baseline, gap, ci_low, ci_high, p_holm, verdict, reason
            from gaps where system = $1 and split = $2 and measure = $3 and dimension = 'all'
        )
        select * exclude (rates.ci_low, rates.ci_high), count(*) over (partition by factor) as groups
        from rates join crossed using (factor, level) left join compared using (factor, level)
        where if(factor = 'gender', gender in ('non_binary', 'other'), gender = 'all')
        qualify row_number() over (partition by factor order by speakers desc, words desc, level) <= $4
        order by factor = 'gender', factor, level = 'unknown', level""",
        *evaluation.key,
        HEADLINE,
        MOST_GROUPS,
    )
    for row in rows:
        if row["factor"] == "gender":
            row.update({key: gender_name(row[key]) for key in ("level", "baseline") if row[key]})
    return [judged(row) for row in rows]

"""Error rates by gender, and the gap between women and men by every measure and in each slice."""

from collections.abc import Iterator, Sequence
from functools import partial

from voxparity.report.answers.measures import explain_all, strata_names
from voxparity.report.blocks import Block, Column, Figure, Omission, Paragraph, Table, text_column
from voxparity.report.charts.rows import forest
from voxparity.report.results import HEADLINE, MOST_IN_TURN, Evaluation, Results, grouped
from voxparity.report.sections.columns import (
    COVERAGE,
    DETECTABLE,
    GAP,
    GENDER,
    HOLM,
    INTERVAL,
    RATES,
    SLICE,
    SPEAKERS,
    VERDICT,
    WHY,
    judged,
)
from voxparity.report.wording import Row, capital, count, percent, spaced

MOST_LEVELS = 12
FOREST_NOTE = "Lines are 95% intervals; verdicts also allow for multiple comparisons."
TABLE_NOTE = (
    "Gaps are women minus men, in points. Verdicts allow for multiple comparisons (Holm); intervals do not. "
    "The detectable gap is the smallest that these data would find four times in five."
)


def build(results: Results) -> Iterator[Block]:
    if not results.evaluations:
        yield Omission("Error rates, gaps and everything drawn from them", "No speech was scored.")
        return
    if len(results.evaluations) > MOST_IN_TURN and (headlines := headline_table(results)).rows:
        yield headlines
    yield results.folded_if_long(_rates(results))
    rows = [
        judged(row) for each in results.evaluations for row in each.gaps.values() if row["gap"] is not None
    ]
    if not rows:
        yield Omission("Gaps between women and men", "The scored speech does not include both.")
        return
    yield Paragraph(_definitions(results, {row["measure"] for row in rows}))
    measure = text_column("Measure", "measure", results.measure_name)
    columns = [
        *results.evaluation_columns,
        measure,
        *RATES,
        GAP,
        INTERVAL,
        VERDICT,
        HOLM,
        SPEAKERS,
        DETECTABLE,
        WHY,
    ]
    note = f"{TABLE_NOTE} {results.coverage}"
    yield results.folded_if_long(
        Table("gap_by_measure", f"The {results.metric} gap by each measure", columns, rows, note)
    )
    yield from results.in_detail(partial(_detail, results))


def gap_axis(results: Results) -> str:
    return f"Women minus men, in {results.metric} points"


def headline_table(results: Results) -> Table:
    rows = [
        judged(row) | {"coverage": each.rates["all"]["coverage"]}
        for each in results.evaluations
        if (row := each.headline)
    ]
    columns = [*results.evaluation_columns, *RATES, GAP, INTERVAL, COVERAGE, VERDICT]
    return Table(
        "gap_by_system",
        f"Mean {results.metric} of speakers, and the gap in points",
        columns,
        rows,
        results.coverage,
    )


def measures_figure(results: Results, evaluations: Sequence[Evaluation], name: str) -> Iterator[Figure]:
    groups = {
        each.label: [
            row | {"label": results.measure_name(measure)}
            for measure, row in each.gaps.items()
            if row["gap"] is not None
        ]
        for each in evaluations
    }
    if any(groups.values()):
        spec = forest(groups, gap_axis(results), results.settings["margin"])
        yield Figure(name, "The gap by each measure", spec, forest_note(results))


def forest_note(results: Results) -> str:
    margin = " The shaded band is the margin of equivalence." if results.settings["margin"] else ""
    return f"Right of zero, women are recognised worse. {FOREST_NOTE}{margin}"


def _rates(results: Results) -> Table:
    further = {
        (row["system"], row["split"], row["gender"]): row
        for row in results.rows(
            """select system, split, gender, speaker_mean_wer, ci_low, ci_high, median_wer
            from group_rates left join (
                select system, split, coalesce(gender, 'all') as gender, median(wer) as median_wer
                from speaker_amounts group by system, split, rollup(speaker_amounts.gender)
            ) using (system, split, gender)
            where factor = 'gender'"""
        )
    }
    rows = [
        row | further.get((*each.key, gender), {})
        for each in results.evaluations
        for gender, row in each.rates.items()
    ]
    metric = results.metric
    columns = [
        *results.evaluation_columns,
        GENDER,
        Column("Speakers", "speakers", count),
        Column(f"{capital(results.unit)}s", "words", count),
        Column(f"Mean {metric} of speakers", "speaker_mean_wer", percent),
        Column("Median", "median_wer", percent),
        Column(f"Pooled {metric}", "wer", percent),
        Column("Its 95% interval", "ci_low ci_high", lambda low, high: f"{percent(low)} to {percent(high)}"),
        COVERAGE,
    ]
    note = (
        f"Pooled {metric} is all errors over all reference {results.unit}s. "
        "Coverage is the share of turns that were scored against a hypothesis."
    )
    return Table("rate_by_gender", f"{metric} by gender", columns, rows, note)


def _definitions(results: Results, measures: set[str]) -> str:
    unit = results.unit
    meanings = {
        HEADLINE: "The mean of speakers is the headline: every person counts once.",
        "speaker_mean_20_words": f"Keeping only speakers of 20 {unit}s or more shows what the briefest "
        "contribute.",
        "adjusted": f"The adjusted gap compares people of the same {strata_names(results)}; "
        "it does not show a cause, "
        "since a role may itself follow from gender.",
        "pooled": f"Pooling counts every {unit} once, so it mostly describes those who speak most.",
    }
    return " ".join(
        [
            "Each measure answers its own question.",
            *(text for measure, text in meanings.items() if measure in measures),
        ]
    )


def _detail(results: Results, evaluation: Evaluation) -> Iterator[Block]:
    if not evaluation.headline:
        return
    yield Paragraph(explain_all(results, evaluation))
    if len(results.evaluations) > MOST_IN_TURN:
        yield from measures_figure(results, [evaluation], evaluation.named("gap_forest"))
    rows = _slices(results, evaluation)
    if not rows:
        return
    is_cut = any(row["levels"] > MOST_LEVELS for row in rows)
    cut = (
        f" Only the {MOST_LEVELS} slices of each kind are shown, those with a gap and then the largest; "
        "tables/gaps.csv has them all." * is_cut
    )
    for name, part in grouped(rows, "kind").items():
        groups = {capital(spaced(dimension)): own for dimension, own in grouped(part, "dimension").items()}
        spec = forest(groups, gap_axis(results), results.settings["margin"])
        caption = evaluation.captioned(f"The headline gap by {name}")
        note = forest_note(results) + cut * any(row["levels"] > MOST_LEVELS for row in part)
        yield Figure(evaluation.named(f"gap_forest_by_{name}"), caption, spec, note)
    columns = [SLICE, *RATES, GAP, INTERVAL, VERDICT, HOLM, SPEAKERS, DETECTABLE, WHY]
    caption = evaluation.captioned(f"Mean {results.metric} of speakers in each slice")
    yield Table(
        evaluation.named("gap_by_slice"), caption, columns, rows, f"{TABLE_NOTE} {evaluation.coverage}{cut}"
    )


def _slices(results: Results, evaluation: Evaluation) -> list[Row]:
    rows = results.rows(
        """select *, level as label, if(dimension = 'show', 'show', 'slice') as kind,
            count(*) over (partition by dimension) as levels
        from gaps
        where system = ? and split = ? and measure = ? and factor = 'gender'
            and group_a = 'female' and dimension <> 'all'
        qualify row_number() over (
            partition by dimension order by verdict <> 'gap', speakers_a + speakers_b desc, level
        ) <= ?
        order by kind desc, list_position(['role', 'speech_type', 'medium'], dimension),
            dimension, level = 'other', level""",
        *evaluation.key,
        HEADLINE,
        MOST_LEVELS,
    )
    whole = evaluation.gaps[HEADLINE]
    return [judged(row) for row in rows if row["levels"] > 1 or row["gap"] != whole["gap"]]

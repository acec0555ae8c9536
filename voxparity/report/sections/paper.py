"""The figures and rank tests of Garnerin, Rossato and Besacier (2019), on the user's data."""

from collections.abc import Iterator
from functools import partial

from voxparity.database import identifier
from voxparity.report.blocks import Block, Column, Figure, Omission, Paragraph, Table, text_column
from voxparity.report.charts.canvas import HIGHEST_RATE
from voxparity.report.charts.rows import boxes
from voxparity.report.results import Evaluation, Results
from voxparity.report.sections.columns import SLICE
from voxparity.report.wording import Row, listed, p_value, percent, relative, spaced

PAPER_ALPHA = 0.001
MOST_LEVELS = 12
GROUPS = {"gender": "Women / men", "role": "Anchor / punctual"}
OWNERS = {"gender": ("women’s", "men’s"), "role": ("anchors’", "punctual speakers’")}
FIGURES = ("role", "speech_type", "show")


def build(results: Results) -> Iterator[Block]:
    if not results.rows("from rank_tests limit 1"):
        return
    yield Paragraph(
        f"Garnerin, Rossato and Besacier (2019) take one {results.metric} per speaker per episode and "
        "compare "
        "groups with Mann-Whitney tests. Their analysis is repeated here so that results can be set beside "
        "theirs. It counts a presenter’s every episode as another person, which makes its p-values too small "
        "when people recur, so it never decides a verdict in this report."
    )
    yield from results.in_detail(partial(_detail, results))
    for dimension in FIGURES[1:]:
        if not results.rows(f"from speaker_episode_wer where {identifier(dimension)} is not null limit 1"):
            why = f"The scored speech has no {dimension} column; --meta can supply one."
            yield Omission(f"{results.metric} by {spaced(dimension)}", why)


def _detail(results: Results, evaluation: Evaluation) -> Iterator[Block]:
    tests = _tests(results, evaluation)
    if sentences := [_relative_gap(results, row) for row in tests if row["dimension"] == "all"]:
        yield Paragraph(f"Counted this way, {listed(sentences)}.")
    for dimension in FIGURES:
        if rows := _distributions(results, evaluation, dimension):
            yield _figure(results, evaluation, dimension, rows)
    if tests:
        yield _table(results, evaluation, tests)


def _relative_gap(results: Results, row: Row) -> str:
    first, second = OWNERS[row["factor"]]
    link = "as" if row["mean_a"] == row["mean_b"] else "than"
    return f"{first} mean {results.metric} is {relative(row['mean_a'], row['mean_b'])} {link} {second}"


def _table(results: Results, evaluation: Evaluation, rows: list[Row]) -> Table:
    def percents(first: float, second: float) -> str:
        return f"{percent(first)} / {percent(second)}"

    columns = [
        text_column("Groups", "factor", GROUPS.__getitem__),
        SLICE,
        Column(f"Mean {results.metric}", "mean_a mean_b", percents),
        Column("First group’s is", "mean_a mean_b", relative),
        Column("Median", "median_a median_b", percents),
        Column("n", "n_a n_b", "{:,} / {:,}".format),
        Column("U", "u", lambda u: f"{u:,.1f}".removesuffix(".0")),
        Column("p", "p_value", p_value),
    ]
    note = (
        "n counts speaker-episodes. Tests are two-sided and uncorrected; "
        f"the paper’s threshold is {PAPER_ALPHA}. "
        f"{evaluation.coverage}"
    )
    if any(row["levels"] > MOST_LEVELS for row in rows):
        note += " The largest slices only; tables/rank_tests.csv has them all."
    caption = evaluation.captioned("Rank tests by the paper’s method, which give no verdict")
    return Table(evaluation.named("paper_tests"), caption, columns, rows, note)


def _figure(results: Results, evaluation: Evaluation, dimension: str, rows: list[Row]) -> Figure:
    notes = [
        "Boxes span the middle half, with a line at the median; whiskers reach the 10th and 90th percentiles."
    ]
    if any(100 * box["quantiles"][-1] > HIGHEST_RATE for row in rows for box in row["genders"]):
        notes.append(f"The axis stops at {HIGHEST_RATE}%.")
    if rows[0]["levels"] > MOST_LEVELS:
        notes.append(f"The {MOST_LEVELS} largest of {rows[0]['levels']:,}.")
    spec = boxes({"": rows}, f"{results.metric} per speaker per episode (%)")
    caption = evaluation.captioned(f"{results.metric} by gender within {spaced(dimension)}")
    return Figure(evaluation.named(f"rate_by_{dimension}"), caption, spec, " ".join(notes))


def _distributions(results: Results, evaluation: Evaluation, dimension: str) -> list[Row]:
    return results.rows(
        f"""with boxes as (
            select {identifier(dimension)} as label, gender, count(*) as n,
                quantile_cont(wer, [0.1, 0.25, 0.5, 0.75, 0.9]) as quantiles
            from speaker_episode_wer
            where system = ? and split = ? and gender in ('female', 'male') and speaker is not null
                and wer is not null and label is not null
            group by label, gender
        )
        select label, list(boxes order by gender) as genders, count(*) over () as levels
        from boxes group by label
        qualify row_number() over (order by sum(n) desc, label) <= ?
        order by label = 'other', label""",
        *evaluation.key,
        MOST_LEVELS,
    )


def _tests(results: Results, evaluation: Evaluation) -> list[Row]:
    return results.rows(
        """select *, count(*) over (partition by factor, dimension) as levels from rank_tests
        where system = ? and split = ? and group_a in ('female', 'anchor')
        qualify row_number() over (partition by factor, dimension order by n_a + n_b desc, level) <= ?
        order by factor, list_position(['all', 'role', 'speech_type', 'medium'], dimension),
            level = 'other', level""",
        *evaluation.key,
        MOST_LEVELS,
    )

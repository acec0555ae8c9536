"""Substitutions, deletions and insertions by gender, and the words most often confused."""

from collections.abc import Iterator
from functools import partial

from voxparity.report.blocks import Block, Column, Omission, Table, text_column
from voxparity.report.results import Evaluation, Results
from voxparity.report.sections.columns import COVERAGE, GENDER
from voxparity.report.wording import capital, count, decimal, percent

OPERATIONS = ("substitutions", "deletions", "insertions")
MOST_CONFUSIONS = 8


def build(results: Results) -> Iterator[Block]:
    if not results.evaluations:
        return
    rows = [
        row | {f"{operation}_rate": row[operation] / row["words"] for operation in OPERATIONS}
        for each in results.evaluations
        for gender, row in each.rates.items()
        if gender != "all" and row["words"] and row["substitutions"] is not None
    ]
    if not rows:
        yield Omission(
            "Kinds of error, confused words and examples",
            "They need transcripts, and the data give only counts.",
        )
        return
    columns = [
        *results.evaluation_columns,
        GENDER,
        *(Column(capital(operation), f"{operation}_rate", percent) for operation in OPERATIONS),
        Column(f"Pooled {results.metric}", "wer", percent),
        COVERAGE,
    ]
    note = f"Shares of the reference {results.unit}s. Where alignments tie, only the total is unique."
    yield results.folded_if_long(Table("error_kinds", "Kinds of error by gender", columns, rows, note))
    if results.settings["anonymize"]:
        yield Omission(
            "Confused words and aligned examples", "The study leaves out names and transcript text."
        )
    else:
        yield from results.in_detail(partial(_confusions, results))


def _confusions(results: Results, evaluation: Evaluation) -> Iterator[Block]:
    rows = results.rows(
        """select *, 1000 * count / nullif(sampled_words, 0) as per_thousand from confusions
        where system = ? and split = ? and gender <> 'unknown'
        qualify row_number() over (partition by gender order by count desc, reference, hypothesis) <= ?
        order by gender, count desc, reference, hypothesis""",
        *evaluation.key,
        MOST_CONFUSIONS,
    )
    columns = [
        GENDER,
        text_column("Error", "operation"),
        text_column("Said", "reference"),
        text_column("Recognised", "hypothesis"),
        Column("Times", "count", count),
        Column(f"Per 1,000 {results.unit}s", "per_thousand", decimal),
    ]
    if rows:
        caption = evaluation.captioned("The most frequent errors in each group")
        note = "After normalisation. In a large corpus these are counted in a fixed sample of turns."
        yield Table(evaluation.named("frequent_errors"), caption, columns, rows, note)

"""The short summary that an audit prints."""

import textwrap

from voxparity.report.answers import answer_questions, list_cautions
from voxparity.report.results import Results
from voxparity.report.sections.gaps import headline_table
from voxparity.report.wording import printable, shorten

WIDTH = 100
LONGEST_CELL = 36
# Some terminals' encodings lack these.
PLAIN_PUNCTUATION = str.maketrans("−–’", "--'")


def describe(results: Results) -> str:
    lines = [printable(results.title)]
    if results.run["is_synthetic"]:
        lines.append("Synthetic data: these figures describe no real people and no real recogniser.")
    for answer in answer_questions(results):
        lines += ["", answer.question, *_wrap(" ".join([answer.short, *answer.details]))]
    if sum(each.headline is not None for each in results.evaluations) > 1:
        lines += ["", *_tabulate(results)]
    if cautions := list_cautions(results):
        lines += ["", "Read with care", *(line for each in cautions for line in _wrap(each, bullet="- "))]
    return "\n".join(lines).translate(PLAIN_PUNCTUATION)


def _wrap(text: str, bullet: str = "") -> list[str]:
    indents = {"initial_indent": f"  {bullet}", "subsequent_indent": " " * (2 + len(bullet))}
    return textwrap.wrap(printable(text), WIDTH, break_on_hyphens=False, **indents)  # type: ignore[arg-type]


def _tabulate(results: Results) -> list[str]:
    table = headline_table(results)
    columns = []
    for column in table.filled_columns:
        cells = [column.heading, *(shorten(column.cell(row), LONGEST_CELL) for row in table.rows)]
        width = max(map(len, cells))
        columns.append([cell.ljust(width) if column.is_text else cell.rjust(width) for cell in cells])
    return [f"  {'  '.join(row)}".rstrip() for row in zip(*columns, strict=True)]

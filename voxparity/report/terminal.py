"""The short summary that an audit prints."""

import textwrap

from voxparity.report.answers import answer_questions, list_cautions
from voxparity.report.results import Results
from voxparity.report.sections.gaps import headline_table
from voxparity.report.wording import printable, shorten

WIDTH = 110
LONGEST_CELL = 36
# Some terminals' encodings lack these.
PLAIN_PUNCTUATION = str.maketrans("−–’“”", '--\'""')


def describe(results: Results) -> str:
    lines = [printable(results.title)]
    if results.run["is_synthetic"]:
        lines.append("Synthetic data: these figures describe no real people and no real recogniser.")
    for answer in answer_questions(results):
        lines += _wrap(" ".join([answer.question, answer.short, *answer.essentials]))
    if results.is_tabulated:
        lines += _tabulate(results)
    lines += (line for caution in list_cautions(results) for line in _wrap(f"Warning: {caution}"))
    return "\n".join(line.rstrip() for line in lines).translate(PLAIN_PUNCTUATION)


def _wrap(text: str) -> list[str]:
    return textwrap.wrap(printable(text), WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _tabulate(results: Results) -> list[str]:
    table = headline_table(results)
    columns = []
    for column in table.filled_columns:
        cells = [column.heading, *(shorten(column.cell(row), LONGEST_CELL) for row in table.rows)]
        width = max(map(len, cells))
        columns.append([cell.ljust(width) if column.is_text else cell.rjust(width) for cell in cells])
    return [f"  {'  '.join(row)}".rstrip() for row in zip(*columns, strict=True)]

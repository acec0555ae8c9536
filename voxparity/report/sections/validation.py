"""The checks that the run went through, and what was set aside or limits the results."""

from collections.abc import Iterator
from pathlib import PurePath

from voxparity.report.blocks import Block, Column, Fold, Paragraph, Table, text_column
from voxparity.report.results import Results
from voxparity.report.wording import Row, capital, count, counted, listed, without_backticks

CHECK_COLUMNS = (
    text_column("Kind", "kind", capital),
    text_column("Check", "name"),
    text_column("Result", "passed", lambda has_passed: "passed" if has_passed else "failed"),
    text_column("Blocks a run", "is_blocking", lambda is_blocking: "yes" if is_blocking else "no"),
    text_column("Detail", "detail", without_backticks),
)
FINDING_COLUMNS = (
    text_column("Severity", "severity", capital),
    text_column("Finding", "message", without_backticks),
    Column("Count", "count", count),
    text_column("First seen", "place"),
    text_column("Example", "example"),
)


def build(results: Results) -> Iterator[Block]:
    checks = results.rows("from checks order by passed, kind desc, name, detail")
    failed = [row for row in checks if not row["passed"]]
    outcome = f"{len(checks) - len(failed):,} of {counted(len(checks), 'check')} passed."
    if failed:
        names = listed(dict.fromkeys(row["name"] for row in failed))
        outcome += f" Those that did not ({names}) limit the results without making them wrong."
    yield Paragraph(outcome + _gate(results))
    if findings := _findings(results):
        note = "A finding that recurs in several files is shown once; tables/findings.csv has each."
        yield Table(
            "findings_in_brief", "What was set aside, or limits the results", FINDING_COLUMNS, findings, note
        )
    if checks:
        yield Fold("Every check", [Table("check_results", "Checks", CHECK_COLUMNS, checks)], is_printed=False)


def _gate(results: Results) -> str:
    gate = results.run["gate"]
    if gate is None:
        return ""
    limit = f"{results.settings['fail_above']:g} points"
    if gate["passed"]:
        return (
            f" The release gate passed: no gap is shown to exceed {limit}, "
            "which does not show that there is none."
        )
    return f" The release gate, set at {limit}, failed. {' '.join(gate['reasons'])}"


def _findings(results: Results) -> list[Row]:
    rows = results.rows(
        """select severity, message, sum(count) over kind as count, file, line, example from findings
        window kind as (partition by severity, code, message)
        qualify row_number() over (kind order by file, line, example) = 1
        order by severity desc, count desc, message"""
    )
    return [row | {"place": _place(row["file"], row["line"])} for row in rows]


def _place(file: str | None, line: int | None) -> str | None:
    """A published report should not show the folders of the machine that made it."""
    return file and PurePath(file).name + (f", line {line}" if line else "")

"""What a reader must know before quoting the answers."""

from voxparity.report.results import Results
from voxparity.report.wording import Row, counted, without_backticks
from voxparity.stats.intervals import THIN_SPEAKERS
from voxparity.stats.verdicts import NO_VERDICT

MOST_WARNINGS = 3


def list_cautions(results: Results) -> list[str]:
    cautions = []
    if (gate := results.run["gate"]) and not gate["passed"]:
        cautions.append(f"The release gate failed. {' '.join(gate['reasons'][:MOST_WARNINGS])}")
    headlines = [row for each in results.evaluations if (row := each.headline)]
    if any(row["is_thin"] and row["verdict"] != NO_VERDICT for row in headlines):
        cautions.append(f"A group has fewer than {THIN_SPEAKERS} speakers, so a few people can move the gap.")
    warnings = results.rows(
        """select arg_min(message, (-cases, message)) as message, max(cases) as cases, count(*) as messages
        from (
            select code, message, sum(count) as cases from findings where severity = 'warning' group by all
        )
        group by code order by sum(cases) desc, code"""
    )
    cautions += map(_warning, warnings[:MOST_WARNINGS])
    if left := len(warnings[MOST_WARNINGS:]):
        cautions.append(f"tables/findings.csv has {counted(left, 'more kind')} of warning.")
    return cautions


def _warning(row: Row) -> str:
    """Each system, or each gender, has its own message of one kind."""
    others = (
        f"; {counted(row['messages'] - 1, 'similar warning')} in tables/findings.csv"
        if row["messages"] > 1
        else ""
    )
    return f"{without_backticks(row['message']).rstrip('.')}. ({counted(row['cases'], 'case')}{others}.)"

"""What a reader must know before quoting the answers."""

from voxparity.report.answers.gap import NO_VERDICT
from voxparity.report.results import Results
from voxparity.report.wording import count, counted

MOST_WARNINGS = 3


def list_cautions(results: Results) -> list[str]:
    cautions = []
    if (gate := results.run["gate"]) and not gate["passed"]:
        cautions.append(f"The release gate failed. {' '.join(gate['reasons'][:MOST_WARNINGS])}")
    headlines = [row for each in results.evaluations if (row := each.headline)]
    if any(row["is_thin"] and row["verdict"] != NO_VERDICT for row in headlines):
        cautions.append("A group has fewer than 30 speakers, so a few people can move the gap.")
    warnings = results.rows(
        """select arg_min(message, (-count, message)) as message, max(count) as count, count(*) as findings
        from findings where severity = 'warning' group by code order by count desc, code"""
    )
    for row in warnings[:MOST_WARNINGS]:
        others = f"; {count(row['findings'] - 1)} more like it" if row["findings"] > 1 else ""
        cautions.append(f"{row['message'].rstrip('.')} (count: {count(row['count'])}{others}).")
    if left := len(warnings[MOST_WARNINGS:]):
        cautions.append(f"tables/findings.csv has {counted(left, 'more kind')} of warning.")
    return cautions

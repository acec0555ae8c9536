"""What limits a result without making it wrong."""

from dataclasses import dataclass
from typing import Literal

from voxparity.database import Database, fetch_rows

Severity = Literal["info", "warning"]


@dataclass(frozen=True)
class Finding:
    """One row of the `findings` table.

    `message` never quotes the data. Names, ids and words go in `example`, which anonymised output drops.
    """

    severity: Severity
    code: str
    message: str
    count: int = 1
    file: str | None = None
    line: int | None = None
    example: str | None = None


def findings_by_file(db: Database, severity: Severity, code: str, message: str, rows: str) -> list[Finding]:
    """One finding for each file, located at its first line. `rows` is what follows `from` in a query."""
    query = f"select file, min(line) as line, count(*) as count from {rows} group by file order by file"
    return [Finding(severity, code, message, **place) for place in fetch_rows(db, query)]

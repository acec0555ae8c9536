"""A rule: a query that profiles the data, and the values that the profile may hold."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from voxparity.database import Database, fetch_rows, fetch_value
from voxparity.errors import InputError
from voxparity.findings import Finding

Profile = list[dict[str, Any]]


@dataclass(frozen=True)
class Rule:
    """`query` gives each distinct `value`, its `count` of rows and the first `segment` that has it.

    Profiles stay small whatever the corpus, and keep every violation. They may add `file` and `example`.
    A null value always breaks the rule.
    """

    name: str
    description: str
    query: str
    cause: str  # Formatted with the offending row.
    remedy: str
    is_blocking: bool = True
    minimum: float | None = None
    maximum: float | None = None
    allowed: tuple[str, ...] | None = None
    example: str | None = None  # SQL over the first offending segment.
    leaves_finding: bool = True

    def allows(self, value: Any) -> bool:
        if value is None:
            return False
        if self.allowed is not None:
            return value in self.allowed
        return (self.minimum is None or value >= self.minimum) and (
            self.maximum is None or value <= self.maximum
        )


@dataclass(frozen=True)
class Check:
    """One row of the `checks` table, with the error that stops the run or the finding that it leaves."""

    name: str
    kind: str
    is_blocking: bool
    passed: bool
    detail: str
    error: InputError | None = None
    finding: Finding | None = None


# Gives the rows of a profile that break its rule.
Validator = Callable[[Rule, Profile], Profile]


def find_offenders(rule: Rule, profile: Profile) -> Profile:
    return [row for row in profile if not rule.allows(row["value"])]


def check_rules(db: Database, rules: Iterable[Rule], validator: Validator = find_offenders) -> list[Check]:
    return [judge(db, rule, validator(rule, fetch_rows(db, rule.query))) for rule in rules]


def judge(db: Database, rule: Rule, offenders: Profile) -> Check:
    if not offenders:
        return Check(rule.name, "expectation", rule.is_blocking, True, rule.description)
    first = min(offenders, key=lambda row: (row.get("segment") or 0, str(row)))
    place = place_of(db, first.get("segment")) or {"file": first.get("file")}
    if rule.example:
        query = f"select {rule.example} from segments where segment = ?"
        first["example"] = fetch_value(db, query, first["segment"])
    count = sum(row["count"] for row in offenders)
    cause = rule.cause.format_map(first | {"count": count})
    if rule.is_blocking:
        cause += f" ({first['example']})" if first.get("example") else ""
        cause += f", and likewise in {count - 1:,} more" if count > 1 and "{count" not in rule.cause else ""
        return Check(
            rule.name, "expectation", True, False, cause, error=InputError(cause, rule.remedy, **place)
        )
    message = f"{cause[0].upper()}{cause[1:]}. {rule.remedy}."
    finding = Finding("warning", rule.name, message, count, example=first.get("example"), **place)
    return Check(
        rule.name, "expectation", False, False, message, finding=finding if rule.leaves_finding else None
    )


def place_of(db: Database, segment: int | None) -> dict[str, Any]:
    """The segment's `file` and `line`, if it is known."""
    return next(iter(fetch_rows(db, "select file, line from segments where segment = ?", segment)), {})


def enforce(checks: list[Check]) -> list[Finding]:
    """Raise the first blocking failure, or return the findings of the others."""
    for check in checks:
        if check.error:
            raise check.error
    return [check.finding for check in checks if check.finding]

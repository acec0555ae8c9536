"""Runs the expectations that a study file adds."""

from voxparity.expectations import worker

from voxparity.database import Database, identifier
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.study.validation import Expectation
from voxparity.validation.rule import Check, place_of

TURNS = """(select * from segments join texts using (segment) where kind = 'speech')"""


def check_expectation(db: Database, wanted: Expectation, name: str) -> Check:
    turns = db.sql(
        f"select segment, {identifier(wanted.column)} from {TURNS} order by segment"
    ).to_arrow_table()
    is_met, result = worker.call("evaluate", wanted, turns.select([1]))
    is_blocking = wanted.severity == "error"
    title = f"`{wanted.type}` on `{wanted.column}`"
    if is_met:
        return Check(name, "expectation", is_blocking, True, f"{title} holds.")
    if not result:
        raise InputError(f"{title} cannot be evaluated", "Check that its arguments suit the column's type")
    rows = result.get("partial_unexpected_index_list")
    place = place_of(db, turns["segment"][min(rows)].as_py() if rows else None)
    count = result.get("unexpected_count", 1)
    example = str(result.get("observed_value", (result.get("partial_unexpected_list") or [""])[0]))[:200]
    cause = f"the study's {title} fails"
    if is_blocking:
        error = InputError(
            f"{cause} ({count:,} found, such as {example})",
            "Correct the data, or change `expectations`",
            **place,
        )
        return Check(name, "expectation", True, False, cause, error=error)
    message = f"T{cause[1:]}."
    finding = Finding("warning", name, message, count, example=example, **place)
    return Check(name, "expectation", False, False, message, finding=finding)

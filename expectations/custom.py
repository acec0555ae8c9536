"""Runs the expectations that a study file adds."""

from typing import Any

import great_expectations as gx
from voxparity.expectations.suites import Expectations

from voxparity.database import Database, fetch_rows, identifier
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.study.validation import Expectation
from voxparity.validation.rule import Check

# These arguments are evaluated as code, which a study file must not be able to run.
FORBIDDEN_ARGUMENTS = {"row_condition", "condition_parser"}

TURNS = """(select *, year(date) as "year" from segments join texts using (segment) where kind = 'speech')"""


def check_expectation(db: Database, expectations: Expectations, wanted: Expectation, name: str) -> Check:
    frame = db.sql(f"select segment, {identifier(wanted.column)} from {TURNS} order by segment").df()
    [result] = expectations.validate(frame, name, [_build(wanted)], "SUMMARY")
    is_blocking = wanted.severity == "error"
    title = f"`{wanted.type}` on `{wanted.column}`"
    if result.success:
        return Check(name, "expectation", is_blocking, True, f"{title} holds.")
    if not result.result:
        raise InputError(f"{title} cannot be evaluated", "Check that its arguments suit the column's type")
    first = result.result.get("partial_unexpected_index_list") or []
    segment = int(frame["segment"][min(first)]) if first else None
    [place] = fetch_rows(db, "select file, line from segments where segment = ?", segment) or [{}]
    count = result.result.get("unexpected_count", 1)
    example = str(result.result.get("observed_value", result.result.get("partial_unexpected_list", [""])[0]))[
        :200
    ]
    cause = f"the study's {title} fails" + (f" on {count:,} turns" if first else "")
    if is_blocking:
        error = InputError(
            f"{cause} (found {example})", "Correct the data, or change `expectations`", **place
        )
        return Check(name, "expectation", True, False, cause, error=error)
    message = f"T{cause[1:]}."
    finding = Finding("warning", name, message, count, example=example, **place)
    return Check(name, "expectation", False, False, message, finding=finding)


def _build(wanted: Expectation) -> Any:
    kind = getattr(gx.expectations, wanted.type.title().replace("_", ""), None)
    if kind is None:
        raise InputError(
            f"Great Expectations has no `{wanted.type}`", "Correct the `type` under `expectations`"
        )
    if forbidden := FORBIDDEN_ARGUMENTS & wanted.arguments.keys():
        raise InputError(f"`{min(forbidden)}` is not allowed under `expectations`", "Remove it")
    try:
        return kind(column=wanted.column, **wanted.arguments)
    except (ValueError, TypeError, gx.exceptions.GreatExpectationsError) as error:
        reason = " ".join(str(error).split())
        raise InputError(
            f"`{wanted.type}` refuses its arguments: {reason}", "Correct its `arguments`"
        ) from error

"""Checks the validation rules, and the study's own expectations, with Great Expectations."""

from typing import Any

import great_expectations as gx
import pandas as pd
import pyarrow as pa
from great_expectations.data_context.types.base import ProgressBarsConfig

from voxparity.errors import InputError
from voxparity.study.validation import Expectation
from voxparity.validation.rule import Profile, Rule

# These arguments are evaluated as code, which a study file must not be able to run.
FORBIDDEN_ARGUMENTS = {"row_condition", "condition_parser"}


class Expectations:
    """An ephemeral context. It is given frames, because its DuckDB engine fails on every expectation."""

    def __init__(self) -> None:
        context = gx.get_context(mode="ephemeral")
        context.variables.progress_bars = ProgressBarsConfig(globally=False)
        asset = context.data_sources.add_pandas("voxparity").add_dataframe_asset("frame")
        self._frames = asset.add_batch_definition_whole_dataframe("whole")

    def _validate(self, frame: pd.DataFrame, name: str, expectations: list[Any], detail: str) -> list[Any]:
        suite = gx.ExpectationSuite(name=name, expectations=expectations)
        batch = self._frames.get_batch({"dataframe": frame})
        return list(batch.validate(suite, result_format=detail).results)

    def find_offenders(self, rule: Rule, profile: Profile) -> Profile:
        if not profile:
            return []
        frame = pd.DataFrame({"value": [row["value"] for row in profile]})
        frame = frame.astype(object if rule.allowed else float)
        positions = set()
        for result in self._validate(frame, rule.name, suite_for(rule), "COMPLETE"):
            if "unexpected_index_list" not in result.result:
                raise RuntimeError(f"Great Expectations could not check {rule.name}: {result.exception_info}")
            positions |= set(result.result["unexpected_index_list"])
        return [profile[position] for position in sorted(positions)]

    def evaluate(self, wanted: Expectation, column: pa.Table) -> tuple[bool, dict[str, Any]]:
        [result] = self._validate(column.to_pandas(), "study", [_build(wanted)], "SUMMARY")
        return bool(result.success), dict(result.result)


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


def suite_for(rule: Rule) -> list[Any]:
    """Nulls pass the other expectations, so they need one of their own."""
    if rule.allowed is not None:
        bounds = gx.expectations.ExpectColumnValuesToBeInSet(column="value", value_set=list(rule.allowed))
    else:
        bounds = gx.expectations.ExpectColumnValuesToBeBetween(
            column="value", min_value=rule.minimum, max_value=rule.maximum
        )
    return [gx.expectations.ExpectColumnValuesToNotBeNull(column="value"), bounds]

"""Checks the validation rules, and the study's own expectations, with Great Expectations."""

from typing import Any

import great_expectations as gx
import pandas as pd
from great_expectations.data_context.types.base import ProgressBarsConfig

from voxparity.validation.rule import Profile, Rule


class Expectations:
    """An ephemeral context. It is given frames, because its DuckDB engine fails on every expectation."""

    def __init__(self) -> None:
        context = gx.get_context(mode="ephemeral")
        context.variables.progress_bars = ProgressBarsConfig(globally=False)
        asset = context.data_sources.add_pandas("voxparity").add_dataframe_asset("frame")
        self._frames = asset.add_batch_definition_whole_dataframe("whole")

    def validate(self, frame: pd.DataFrame, name: str, expectations: list[Any], detail: str) -> list[Any]:
        suite = gx.ExpectationSuite(name=name, expectations=expectations)
        batch = self._frames.get_batch({"dataframe": frame})
        return list(batch.validate(suite, result_format=detail).results)

    def find_offenders(self, rule: Rule, profile: Profile) -> Profile:
        if not profile:
            return []
        frame = pd.DataFrame({"value": [row["value"] for row in profile]})
        frame = frame.astype(object if rule.allowed else float)
        positions = set()
        for result in self.validate(frame, rule.name, suite_for(rule), "COMPLETE"):
            if "unexpected_index_list" not in result.result:
                raise RuntimeError(f"Great Expectations could not check {rule.name}: {result.exception_info}")
            positions |= set(result.result["unexpected_index_list"])
        return [profile[position] for position in sorted(positions)]


def suite_for(rule: Rule) -> list[Any]:
    """Nulls pass the other expectations, so they need one of their own."""
    if rule.allowed is not None:
        bounds = gx.expectations.ExpectColumnValuesToBeInSet(column="value", value_set=list(rule.allowed))
    else:
        bounds = gx.expectations.ExpectColumnValuesToBeBetween(
            column="value", min_value=rule.minimum, max_value=rule.maximum
        )
    return [gx.expectations.ExpectColumnValuesToNotBeNull(column="value"), bounds]

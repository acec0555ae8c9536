"""The statistics, computed in Python from the dbt models."""

from collections.abc import Iterator
from typing import Any

import dagster as dg
from voxparity.assets.metadata import documented, table_metadata
from voxparity.orchestration.run import Run, Step
from voxparity.orchestration.steps.analysis import compare_systems, estimate_gaps, inspect_errors, test_ranks

STEPS = {
    "rank_tests": test_ranks,
    "gaps": estimate_gaps,
    "group_rates": estimate_gaps,
    "comparisons": compare_systems,
    "influential_speakers": inspect_errors,
}


def statistics_assets() -> Iterator[dg.AssetsDefinition]:
    return (_table_asset(table, step) for table, step in STEPS.items())


def _table_asset(table: str, step: Step) -> dg.AssetsDefinition:
    node = documented(table)

    @dg.asset(
        name=table,
        description=node["description"],
        deps=[reference["name"] for reference in node["refs"]],
        group_name="statistics",
        kinds={"python", "duckdb"},
    )
    def statistics(audit: dg.ResourceParam[Run]) -> dg.MaterializeResult[Any]:
        audit.require(step)
        return dg.MaterializeResult(metadata=table_metadata(audit.db, table))

    return statistics

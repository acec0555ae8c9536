"""What the Dagster UI shows of a table and of a check."""

from collections.abc import Iterable, Iterator
from typing import Any

import dagster as dg
from voxparity.orchestration.dbt import manifest

from voxparity.database import Database, fetch_rows, identifier
from voxparity.validation.rule import Check, Rule

# Counting a view's rows runs its joins again, so views take the count of what they mirror.
ROW_COUNTS = dict.fromkeys(("stg_segments", "turns"), "segments where kind = 'speech'") | {
    "scored_turns": "stg_counts"
}


def documented(table: str) -> dict[str, Any]:
    """The dbt project describes every table, those that Python makes included."""
    nodes = manifest()["nodes"] | manifest()["sources"]
    return dict(nodes.get(f"model.voxparity.{table}") or nodes.get(f"source.voxparity.raw.{table}") or {})


def table_metadata(db: Database, table: str) -> dict[str, Any]:
    described = documented(table).get("columns", {})
    columns = [
        dg.TableColumn(name, kind, described.get(name, {}).get("description"))
        for name, kind, *_ in db.execute(f"describe {identifier(table)}").fetchall()
    ]
    [rows] = fetch_rows(db, f"select count(*) as count from {ROW_COUNTS.get(table, identifier(table))}")
    return {"dagster/row_count": rows["count"], "dagster/column_schema": dg.TableSchema(columns)}


def check_specs(asset: str, rules: Iterable[Rule]) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(rule.name, asset=asset, description=rule.description, blocking=rule.is_blocking)
        for rule in rules
    ]


def check_results(context: dg.AssetExecutionContext, checks: list[Check]) -> Iterator[dg.AssetCheckResult]:
    """Results for the checks that are selected, and that the study had when the definitions were loaded."""
    selected = {key.name: key for key in context.selected_asset_check_keys}
    for check in checks:
        if check.name in selected:
            yield dg.AssetCheckResult(
                asset_key=selected[check.name].asset_key,
                check_name=check.name,
                passed=check.passed,
                severity=dg.AssetCheckSeverity.ERROR if check.is_blocking else dg.AssetCheckSeverity.WARN,
                description=str(check.error or check.detail),
            )

"""The dbt models as assets, and their tests as asset checks."""

from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, DagsterDbtTranslatorSettings, dbt_assets
from voxparity.assets.metadata import check_results, table_metadata
from voxparity.orchestration.dbt import PYTHON_STEPS, manifest
from voxparity.orchestration.run import Run
from voxparity.orchestration.steps.analysis import derive_models

from voxparity.database import fetch_rows
from voxparity.validation.rule import enforce

WOMENS_SHARES = """
select split, coalesce(time_share, turn_share) as share, if(time_share is null, 'turns', 'time') as unit
from representation where dimension = 'all' and gender = 'female'
"""


class _Translator(DagsterDbtTranslator):
    def get_group_name(self, dbt_resource_props: Mapping[str, Any]) -> str:
        return f"dbt_{dbt_resource_props['fqn'][1]}"


def dbt_models_asset() -> dg.AssetsDefinition:
    # Two sources come from the one step that makes `segments`.
    translator = _Translator(DagsterDbtTranslatorSettings(enable_duplicate_source_asset_keys=True))

    @dbt_assets(manifest=manifest(), exclude=PYTHON_STEPS, dagster_dbt_translator=translator)
    def dbt_models(context: dg.AssetExecutionContext, audit: dg.ResourceParam[Run]) -> Iterator[Any]:
        outcome = audit.attempt(derive_models)
        if all(check.passed for check in outcome.checks):
            # Dagster wants each model after those that it depends on.
            for key in context.job_def.asset_layer.asset_graph.toposorted_asset_keys:
                if key in context.selected_asset_keys:
                    yield dg.MaterializeResult(asset_key=key, metadata=_metadata(audit, key.path[-1]))
        yield from check_results(context, outcome.checks)
        enforce(outcome.checks)

    return dbt_models


def _metadata(audit: Run, table: str) -> dict[str, Any]:
    shares = fetch_rows(audit.db, WOMENS_SHARES) if table == "representation" else []
    figures = {f"women's share of {row['unit']}, {row['split']}": row["share"] for row in shares}
    return table_metadata(audit.db, table) | figures

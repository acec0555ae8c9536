"""The published results, and the release gate."""

import os
from collections.abc import Iterator
from typing import Any

import dagster as dg
from voxparity.orchestration.dbt import manifest
from voxparity.orchestration.deployment import REPORT_URL_VARIABLE
from voxparity.orchestration.history import HEADLINES
from voxparity.orchestration.publishing import REPORT_FILE
from voxparity.orchestration.run import Run
from voxparity.orchestration.steps.results import publish_results

from voxparity.database import fetch_rows


class GateTripped(dg.Failure):
    """The results are published, and the run fails so that the UI and the webhook show it."""


def report_asset() -> dg.AssetsDefinition:
    exposure = manifest()["exposures"]["exposure.voxparity.report"]
    gate = dg.AssetCheckSpec(
        "gate",
        asset="report",
        description="No headline gap lies wholly beyond `fail_above`, where that is set.",
    )

    @dg.asset(
        description=exposure["description"],
        deps=[node.rsplit(".", 1)[-1] for node in exposure["depends_on"]["nodes"]],
        group_name="results",
        kinds={"html", "duckdb"},
        check_specs=[gate],
    )
    def report(audit: dg.ResourceParam[Run]) -> Iterator[Any]:
        record = publish_results(audit)
        yield dg.MaterializeResult(metadata=_metadata(audit, record))
        verdict = record["gate"] or {"passed": True, "reasons": ["No gate is set."]}
        reasons = " ".join(verdict["reasons"])
        yield dg.AssetCheckResult(check_name="gate", passed=verdict["passed"], description=reasons)
        if not verdict["passed"]:
            raise GateTripped(f"The gate did not pass. {reasons}", allow_retries=False)

    return report


def _metadata(audit: Run, record: dict[str, Any]) -> dict[str, Any]:
    path = audit.output / REPORT_FILE
    gaps = {
        f"gap, {row['system']}, {row['split']}": row["gap"]
        for row in fetch_rows(audit.db, HEADLINES)
        if row["gap"] is not None
    }
    return gaps | {
        "report": dg.MetadataValue.url(os.environ.get(REPORT_URL_VARIABLE, path.as_uri())),
        "path": dg.MetadataValue.path(path),
        "summary": dg.MetadataValue.text(record["summary"]),
    }

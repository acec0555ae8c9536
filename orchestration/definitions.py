"""What `dagster dev` and `voxparity ui` load."""

import os

import dagster as dg
from voxparity.assets.graph import build_assets
from voxparity.orchestration.automation import (
    audit_job,
    audit_schedule,
    file_sensor,
    partition_sensor,
    webhook_sensor,
)
from voxparity.orchestration.deployment import Deployment
from voxparity.orchestration.launch import NO_TELEMETRY
from voxparity.orchestration.resources import audit_resource


def build_definitions(deployment: Deployment) -> dg.Definitions:
    study = deployment.load()
    webhooks = [webhook_sensor(study, study.webhook)] if study.webhook else []
    return dg.Definitions(
        assets=build_assets(study),
        jobs=[audit_job],
        schedules=[audit_schedule(study)],
        sensors=[file_sensor(deployment, study), partition_sensor(deployment), *webhooks],
        resources={"audit": audit_resource(deployment)},
        # DuckDB allows one writing process, and each further one would import everything again.
        executor=dg.in_process_executor,
    )


@dg.definitions
def definitions() -> dg.Definitions:
    os.environ.update(NO_TELEMETRY)
    return build_definitions(Deployment.from_environment())

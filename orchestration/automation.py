"""The audit job, and the schedule and sensors around it."""

import json
import urllib.request
from pathlib import Path
from time import time
from typing import Any

import dagster as dg
from voxparity.assets.partitions import register_partitions
from voxparity.orchestration.deployment import Deployment
from voxparity.orchestration.plan import Plan, key_of, signature

from voxparity.errors import InputError
from voxparity.study.model import Study

DEFAULT_SCHEDULE = "0 2 * * *"
WEBHOOK_SECONDS = 15

audit_job = dg.define_asset_job(
    "full_audit", description="Every asset in one run. With no partition chosen, it covers them all."
)


def audit_schedule(study: Study) -> dg.ScheduleDefinition:
    try:
        return dg.ScheduleDefinition(
            name="scheduled_audit",
            description="Runs the audit on the study's `schedule`. Without one it is nightly, and starts stopped.",
            job=audit_job,
            cron_schedule=study.schedule or DEFAULT_SCHEDULE,
            execution_timezone=study.timezone,
            default_status=dg.DefaultScheduleStatus.RUNNING
            if study.schedule
            else dg.DefaultScheduleStatus.STOPPED,
        )
    except dg.DagsterInvalidDefinitionError as error:
        cause = f"`schedule` is not a valid cron expression: {study.schedule!r}"
        raise InputError(cause, "Give minute, hour, day, month and weekday, as in '0 2 * * *'") from error


def file_sensor(deployment: Deployment, study: Study) -> dg.SensorDefinition:
    @dg.sensor(
        job=audit_job,
        minimum_interval_seconds=min(30, int(study.settle_seconds)),
        default_status=dg.DefaultSensorStatus.RUNNING if study.watch else dg.DefaultSensorStatus.STOPPED,
    )
    def changed_files(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Runs the audit when files or settings have changed and then stayed as they are for `settle_seconds`."""
        cursor, state = json.loads(context.cursor or "{}"), _state(deployment)
        if state != cursor.get("seen"):
            cursor |= {"seen": state, "since": time()}
        answer: dg.RunRequest | dg.SkipReason
        if state == cursor.get("audited"):
            answer = dg.SkipReason("Nothing has changed.")
        elif time() - cursor["since"] < study.settle_seconds:
            answer = dg.SkipReason("Waiting for the files to stop changing.")
        else:
            cursor["audited"], answer = state, dg.RunRequest()
        context.update_cursor(json.dumps(cursor))
        return answer

    return changed_files


def _state(deployment: Deployment) -> str:
    """Bad input is a state too: once it has settled, a run fails on it where people can see that."""
    try:
        study = deployment.load()
        members = [member for file in Plan(study).inputs.files() for member in file.members]
        members += [Path(study.glm)] if study.glm else []
        return key_of(study.model_dump(), [(member, signature(member)) for member in members])
    except (InputError, OSError) as error:
        return key_of(str(error))


def partition_sensor(deployment: Deployment) -> dg.SensorDefinition:
    @dg.sensor(minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
    def partition_list(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Keeps one partition for each of the study's corpora and systems. It starts no run."""
        register_partitions(context.instance, Plan(deployment.load()).partitions())
        return dg.SkipReason("The partitions are up to date.")

    return partition_list


def webhook_sensor(study: Study, url: str) -> dg.SensorDefinition:
    @dg.run_failure_sensor(minimum_interval_seconds=10, default_status=dg.DefaultSensorStatus.RUNNING)
    def webhook(context: dg.RunFailureSensorContext) -> None:
        """Posts to the study's `webhook` when a run fails or trips its gate."""
        body = json.dumps(_describe_failure(context, study)).encode()
        request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
        urllib.request.urlopen(request, timeout=WEBHOOK_SECONDS).close()

    return webhook


def _describe_failure(context: dg.RunFailureSensorContext, study: Study) -> dict[str, Any]:
    """Only the gate's reasons are sent: other messages can quote the corpus, so they stay in the UI."""
    failures = [event.step_failure_data.user_failure_data for event in context.get_step_failure_events()]
    reasons = [failure.description for failure in failures if failure and failure.description]
    text = " ".join(reasons) or "The run failed. The Dagster UI says why."
    return {
        "event": "gate_tripped" if reasons else "run_failed",
        "run_id": context.dagster_run.run_id,
        "title": study.title,
        "text": f"voxparity: {text}",
    }

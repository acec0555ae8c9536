"""Runs a whole audit in this process, as the command line and `voxparity.audit` do."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from voxparity.expectations import worker
from voxparity.orchestration.publishing import REPORT_FILE, WAREHOUSE_FILE
from voxparity.orchestration.run import Run, open_run

from voxparity.database import identifier
from voxparity.run_record import published_run
from voxparity.study.model import Study

NO_TELEMETRY = {"DAGSTER_DISABLE_TELEMETRY": "1", "DO_NOT_TRACK": "1"}


@dataclass(frozen=True)
class Audit:
    """A published audit. `run` is its `run.json`; the lists say what could not be taken from earlier work."""

    folder: Path
    run: dict[str, Any]
    files_read: list[str]
    systems_scored: list[str]

    @property
    def report(self) -> Path:
        return self.folder / REPORT_FILE

    @property
    def summary(self) -> str:
        return str(self.run["summary"])

    @property
    def gate(self) -> dict[str, Any] | None:
        return dict(self.run["gate"]) if self.run["gate"] else None

    def table(self, name: str) -> pa.Table:
        with duckdb.connect(self.folder / WAREHOUSE_FILE, read_only=True) as warehouse:
            return warehouse.sql(f"from {identifier(name)}").to_arrow_table()


def run_audit(study: Study, allow_commands: bool = False) -> Audit:
    with open_run(study, allow_commands) as run:
        if not _is_published(run):
            _materialise(run)
        return Audit(run.output, published_run(run.output) or {}, run.files_read, run.systems_scored)


def _is_published(run: Run) -> bool:
    record = published_run(run.output)
    return (
        record is not None
        and record.get("key") == run.plan.key
        and all(
            (run.output / name).is_file() and size in (None, (run.output / name).stat().st_size)
            for name, size in record["outputs"].items()
        )
    )


def _materialise(run: Run) -> None:
    worker.start()
    # Reading first lets a bad file be refused before the slow imports.
    run.parse(list(run.plan.inputs.files()))
    os.environ.update(NO_TELEMETRY)
    import dagster as dg
    from dagster._core.errors import DagsterExecutionInterruptedError  # Not exported.
    from voxparity.assets.graph import build_assets
    from voxparity.assets.report import GateTripped

    try:
        dg.materialize(
            build_assets(run.study),
            resources={"audit": dg.ResourceDefinition.hardcoded_resource(run)},
            run_config={"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
        )
    except GateTripped:
        pass  # The results are published, and their record says so.
    except DagsterExecutionInterruptedError:
        raise KeyboardInterrupt from None

"""Writes the warehouse, the report and the run's record, and publishes them together."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from voxparity.orchestration.anonymity import anonymise
from voxparity.orchestration.history import extend_history, read_history, write_history
from voxparity.orchestration.plan import versions
from voxparity.orchestration.publishing import (
    HISTORY_FILE,
    WAREHOUSE_FILE,
    empty_stage,
    files_in,
    publish,
    settle,
)
from voxparity.orchestration.run import Run
from voxparity.orchestration.steps.analysis import compare_systems, estimate_gaps, inspect_errors, test_ranks
from voxparity.orchestration.steps.counts import all_systems, scoring_settings, validate_counts

from voxparity.database import Database, connect, identifier, literal, put_rows
from voxparity.findings import Finding
from voxparity.progress import progress
from voxparity.report import PUBLISHED_TABLES, summarise, write_report
from voxparity.run_record import RUN_FILE
from voxparity.stats import judge_gate
from voxparity.study.operation import OperationSettings
from voxparity.text import RULES_VERSION
from voxparity.validation.rule import Check, enforce

FORMAT_VERSION = 1

FINDING_COLUMNS = dict.fromkeys(("severity", "code", "file"), "varchar") | {
    "line": "integer",
    "count": "bigint",
    "message": "varchar",
    "example": "varchar",
}
CHECK_COLUMNS = {
    "name": "varchar",
    "kind": "varchar",
    "is_blocking": "boolean",
    "passed": "boolean",
    "detail": "varchar",
}


def publish_results(run: Run) -> dict[str, Any]:
    """Returns the run's record, as in `run.json`."""
    for step in (test_ranks, estimate_gaps, compare_systems, inspect_errors):
        run.require(step)
    checks = [check for outcome in run.outcomes.values() for check in outcome.checks]
    findings = [finding for outcome in run.outcomes.values() for finding in outcome.findings] + enforce(
        checks
    )
    findings.sort(
        key=lambda finding: (finding.severity != "warning", finding.code, finding.file or "", finding.message)
    )
    record = _describe(run)
    if run.study.anonymize:
        record, findings = anonymise(record, findings)
    runs = extend_history(run.db, read_history(run.output / HISTORY_FILE), record)

    staged = empty_stage(run.output)
    try:
        with progress("Writing the report"):
            write_history(run.db, runs, staged / HISTORY_FILE)
            _write_warehouse(run.db, findings, checks, staged / WAREHOUSE_FILE)
            with connect(staged / WAREHOUSE_FILE) as warehouse:
                write_report(warehouse, record, staged)
                record["summary"] = summarise(warehouse, record)
        sizes = {name: (staged / name).stat().st_size for name in sorted(files_in(staged))}
        record["outputs"] = sizes | {RUN_FILE: None}
        (staged / RUN_FILE).write_text(json.dumps(record, indent=1, ensure_ascii=False), encoding="utf-8")
        publish(staged, run.output)
    finally:
        settle(run.output)
    run.prune(run.require(validate_counts).facts["keys"])
    return record


def _describe(run: Run) -> dict[str, Any]:
    study = run.study
    files = [
        *run.plan.inputs.files(),
        *(file for name in study.recognisers for file in all_systems(run)[name] or ()),
    ]
    inputs: dict[Path, tuple[str, str]] = {
        member: (file.purpose, file.format) for file in files for member in file.members
    }
    inputs |= {Path(study.glm): ("rules", "glm")} if study.glm else {}
    gaps = run.db.sql("from gaps").to_arrow_table()
    return {
        "format_version": FORMAT_VERSION,
        "title": study.title,
        "is_synthetic": study.synthetic,
        "finished_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "key": run.plan.key,
        "versions": versions() | {"normalization_rules": RULES_VERSION},
        "normalization": scoring_settings(run).normalize,
        "settings": study.model_dump(mode="json", exclude=set(OperationSettings.model_fields)),
        "inputs": [
            {"path": str(path), "purpose": purpose, "format": format, "sha256": run.plan.content(path).sha256}
            for path, (purpose, format) in inputs.items()
        ],
        "gate": None if study.fail_above is None else asdict(judge_gate(gaps, study.fail_above)),
    }


def _write_warehouse(db: Database, findings: list[Finding], checks: list[Check], path: Path) -> None:
    put_rows(db, "findings", FINDING_COLUMNS, [asdict(finding) for finding in findings])
    put_rows(
        db,
        "checks",
        CHECK_COLUMNS,
        [{name: getattr(check, name) for name in CHECK_COLUMNS} for check in checks],
    )
    db.execute(f"attach {literal(str(path))} as published")
    try:
        for table in map(identifier, PUBLISHED_TABLES):
            db.execute(f"create table published.{table} as from main.{table}")
    finally:
        db.execute("detach published")

"""One run of an audit: its database, its caches, and which steps are done."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pyarrow as pa
from voxparity.orchestration import cache
from voxparity.orchestration.cluster import Cluster
from voxparity.orchestration.folders import claim_output, remove_all_but, work_folder
from voxparity.orchestration.plan import Plan, key_of
from voxparity.orchestration.publishing import (
    REPORT_FILE,
    WAREHOUSE_FILE,
    require_no_foreign_files,
    settle,
)

from voxparity.database import Database, connect, fetch_value
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.progress import progress
from voxparity.readers import InputFile
from voxparity.run_record import RUN_FILE
from voxparity.study.model import Study
from voxparity.tasks import BatchMapper, map_in_threads
from voxparity.validation.rule import Check, enforce

BYTES_PER_READING_TASK = 2_000_000


@dataclass
class Outcome:
    findings: list[Finding] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text)
        checks = [
            Check(**check | {"finding": check["finding"] and Finding(**check["finding"])})
            for check in stored["checks"]
        ]
        return cls([Finding(**finding) for finding in stored["findings"]], checks, stored["facts"])


@dataclass(frozen=True)
class Step:
    action: Callable[["Run"], Outcome]
    needs: tuple["Step", ...] = ()

    @property
    def name(self) -> str:
        return self.action.__name__


def step(*needs: Step) -> Callable[[Callable[["Run"], Outcome]], Step]:
    return lambda action: Step(action, needs)


class Run:
    """Steps are done once for each plan, and a step first does those that it needs.

    So any selection of assets can be materialised, and none ever builds on another plan's tables.
    """

    def __init__(self, plan: Plan, resources: ExitStack) -> None:
        self.plan = plan
        self.study = plan.study
        self.output = Path(self.study.output)
        self.work = work_folder(self.study)
        self.outcomes: dict[str, Outcome] = {}
        self.files_read: list[str] = []
        self.systems_scored: list[str] = []
        self._resources = resources
        self._used: set[str] = set()

    @cached_property
    def build(self) -> Path:
        """The folder of this plan's database. Those of other plans go."""
        folder = self.work / "builds" / key_of(self.plan.key, self.work)[:16]
        folder.mkdir(parents=True, exist_ok=True)
        remove_all_but(folder.parent, {folder.name})
        return folder

    @cached_property
    def db(self) -> Database:
        db = self._resources.enter_context(connect(self.build / "build.duckdb"))
        db.execute("set memory_limit = ?", [f"{self.study.memory_gb}GB"])
        return db

    @cached_property
    def cluster(self) -> Cluster | None:
        if self.study.scheduler is None:
            return None
        cluster = Cluster(self.study.scheduler, self.work / "exchange")
        self._resources.callback(cluster.close)
        return cluster

    @property
    def mapper(self) -> BatchMapper:
        return self.cluster.map_batches if self.cluster else map_in_threads

    def attempt(self, step: Step) -> Outcome:
        """The step's outcome, whose checks may have failed."""
        for needed in step.needs:
            self.require(needed)
        if step.name not in self.outcomes:
            self.outcomes[step.name] = self._recall(step) or self._perform(step)
        return self.outcomes[step.name]

    def require(self, step: Step) -> Outcome:
        outcome = self.attempt(step)
        enforce(outcome.checks)
        return outcome

    def _recall(self, step: Step) -> Outcome | None:
        self.db.execute("create table if not exists steps (name varchar, outcome json)")
        stored = fetch_value(self.db, "select outcome from steps where name = ?", step.name)
        return None if stored is None else Outcome.from_json(stored)

    def _perform(self, step: Step) -> Outcome:
        outcome = step.action(self)
        if not any(check.error for check in outcome.checks):
            self.db.execute("insert into steps values (?, ?)", [step.name, outcome.to_json()])
        return outcome

    def cache_path(self, key: str) -> Path:
        self._used.add(f"{key}.parquet")
        return self._cache_folder / f"{key}.parquet"

    @cached_property
    def _cache_folder(self) -> Path:
        (self.work / "cache").mkdir(exist_ok=True)
        return self.work / "cache"

    def parse(self, files: list[InputFile]) -> None:
        """Read into the cache those files that it lacks."""
        paths = {self.cache_path(self.plan.file_key(file)): file for file in files}
        tasks: list[list[cache.Job]] = [[]]
        size = 0
        for path, file in paths.items():
            if path.exists():
                continue
            if size > BYTES_PER_READING_TASK:
                tasks.append([])
                size = 0
            signatures = [self.plan.content(member).signature for member in file.members]
            tasks[-1].append((file, signatures, path))
            size += sum(file_size for file_size, _ in signatures)
            self.files_read.append(str(file.path))
        if tasks[0]:
            with progress("Reading files", sum(map(len, tasks))) as advance:
                for count in (self.cluster.map if self.cluster else map_in_threads)(cache.parse_files, tasks):
                    advance(count)

    def read(self, file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
        return cache.load(self.cache_path(self.plan.file_key(file)), findings)

    def prune(self, counts: list[str]) -> None:
        """Drop the cached work of files, systems and settings that the study no longer has."""
        keys = [*counts, *map(self.plan.file_key, self.plan.inputs.files())]
        remove_all_but(self._cache_folder, self._used | {f"{key}.parquet" for key in keys})


def require_permission(study: Study, allow_commands: bool) -> None:
    if not allow_commands and any(recogniser.command for recogniser in study.recognisers.values()):
        raise InputError(
            "the study names a command to run", "Read it, and if you trust it pass `--allow-commands`"
        )


@contextmanager
def open_run(study: Study, allow_commands: bool = False) -> Iterator[Run]:
    """Hold the output folder for one run."""
    require_permission(study, allow_commands)
    output = Path(study.output)
    # A mistyped path should leave no folder behind, but a run that has had to wait must list the files afresh.
    plan = None if output.exists() else Plan(study)
    with ExitStack() as resources:
        resources.enter_context(claim_output(study))
        settle(output)
        require_no_foreign_files(output, {REPORT_FILE, RUN_FILE, WAREHOUSE_FILE})
        yield Run(plan or Plan(study), resources)

"""Decodes audio where the study asks for it, scores each system, and validates the counts."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from voxparity.expectations import worker
from voxparity.orchestration import cache
from voxparity.orchestration.plan import key_of
from voxparity.orchestration.run import Outcome, Run, step
from voxparity.orchestration.steps.corpus import ingest_corpus

from voxparity.database import fetch_value, parquet_relation
from voxparity.evaluation.counts import gather_counts
from voxparity.evaluation.samples import cross_check
from voxparity.evaluation.systems import score_system
from voxparity.findings import Finding
from voxparity.progress import progress
from voxparity.readers import InputFile, discover
from voxparity.study.scoring import ScoringSettings
from voxparity.study.sources import Source
from voxparity.validation.coverage_rules import coverage_rules
from voxparity.validation.rule import check_rules


@step(ingest_corpus)
def transcribe_audio(run: Run) -> Outcome:
    outcome = Outcome()
    for name, recogniser in run.study.recognisers.items():
        from voxparity.transcription import transcribe

        path = run.work / "transcripts" / f"{key_of(name)[:12]}.csv"
        path.parent.mkdir(exist_ok=True)
        mapper = run.cluster.map_batches if run.cluster else None
        transcribe(run.db, recogniser, path, run.work / "decoded", outcome.findings, mapper=mapper)
        outcome.facts[name] = str(path)
    return outcome


def scoring_settings(run: Run) -> ScoringSettings:
    return ScoringSettings(**run.require(ingest_corpus).facts["scoring"])


def all_systems(run: Run) -> dict[str, list[InputFile] | None]:
    """Each system's files, or None for the one that the references hold."""
    inline = run.require(ingest_corpus).facts["inline_systems"]
    decoded = {
        name: discover(Source(path=path), "hypothesis", [])
        for name, path in run.require(transcribe_audio).facts.items()
    }
    return {**dict.fromkeys(inline), **run.plan.inputs.systems, **decoded}


def count_system(run: Run, name: str, files: list[InputFile] | None) -> Path:
    """The file with a system's counts, which are made only if the cache lacks them."""
    path = run.cache_path(run.plan.system_key(name, files))
    if not path.exists():
        run.parse(files or [])
        findings: list[Finding] = []
        total = fetch_value(
            run.db, "select count(*) from segments where kind = 'speech' and split <> 'train'"
        )
        settings = scoring_settings(run)
        batches = score_system(
            run.db, name, files, settings, findings, reader=run.read, mapper=run.mapper, spill=run.build
        )
        cache.store(path, _shown(batches, f"Scoring {name}", total), findings)
        run.systems_scored.append(name)
    return path


def _shown(batches: Iterator[pa.Table], description: str, total: int) -> Iterator[pa.Table]:
    with progress(description, total) as advance:
        for batch in batches:
            advance(len(batch))
            yield batch


@step(ingest_corpus, transcribe_audio)
def validate_counts(run: Run) -> Outcome:
    paths = {name: count_system(run, name, files) for name, files in all_systems(run).items()}
    findings = [
        finding for path in paths.values() for finding in cache.stored_findings(pq.read_metadata(path))
    ]
    findings += gather_counts(run.db, {name: parquet_relation([path]) for name, path in paths.items()})
    checks = check_rules(run.db, coverage_rules(run.study.completeness), worker.find_offenders)
    checks.append(cross_check(run.db, scoring_settings(run)))
    return Outcome(findings, checks, {"keys": [path.stem for path in paths.values()]})

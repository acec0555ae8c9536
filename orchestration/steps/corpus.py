"""Ingests and validates the corpus."""

from voxparity.expectations import worker
from voxparity.expectations.custom import check_expectation
from voxparity.orchestration.anonymity import label_segments
from voxparity.orchestration.run import Outcome, Run, step

from voxparity.corpus.loading import load_corpus
from voxparity.database import put_rows
from voxparity.evaluation.systems import inline_systems, resolve_scoring
from voxparity.progress import progress
from voxparity.study.model import Study
from voxparity.validation.corpus_rules import corpus_rules
from voxparity.validation.rule import check_rules


@step()
def ingest_corpus(run: Run) -> Outcome:
    worker.start()
    study, inputs = run.study, run.plan.inputs
    run.parse([entry.file for entry in inputs.corpus] + inputs.meta)
    with progress("Joining the corpus"):
        findings = load_corpus(run.db, study, inputs, run.read, run.build)
        label_segments(run.db, study.anonymize)
        columns = {"role_threshold": "decimal(12, 10)", "role_scope": "varchar"}
        put_rows(run.db, "settings", columns, [study.model_dump(include=set(columns))])
        facts = {
            "scoring": resolve_scoring(run.db, study).model_dump(),
            "inline_systems": inline_systems(run.db, [*inputs.systems, *study.recognisers]),
        }
    with progress("Validating"):
        checks = check_rules(run.db, corpus_rules(study.completeness), worker.find_offenders)
        checks += [
            check_expectation(run.db, wanted, name)
            for name, wanted in zip(expectation_names(study), study.expectations, strict=True)
        ]
    return Outcome(findings, checks, facts)


def expectation_names(study: Study) -> list[str]:
    return [f"study_{number}_{wanted.type}" for number, wanted in enumerate(study.expectations, 1)]

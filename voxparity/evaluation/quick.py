"""WER by group with intervals, in memory and without the pipeline."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa

from voxparity.corpus.inputs import Inputs
from voxparity.corpus.loading import Reader, load_corpus
from voxparity.database import Database, connect, fetch_rows
from voxparity.errors import InputError
from voxparity.evaluation.counts import gather_counts
from voxparity.evaluation.systems import inline_systems, resolve_scoring, score_system
from voxparity.findings import Finding
from voxparity.readers import read
from voxparity.stats import gaps, judge_gate
from voxparity.study.model import Study
from voxparity.validation.corpus_rules import corpus_rules
from voxparity.validation.coverage_rules import coverage_rules
from voxparity.validation.rule import check_rules, enforce

# What these find limits only roles and shares, which are not given here.
REPRESENTATION_RULES = ("show_complete", "duration_complete", "medium_complete")

# The columns of dbt's `scored_turns` that need no roles; `role` is there only where it was given.
SCORED_TURNS = """
create view scored_turns as
select
    "system", segment, outcome, counts.words, substitutions, deletions, insertions, counts.errors,
    segments.* exclude (segment, words, errors), duration as seconds
from counts join segments using (segment)
where kind = 'speech' and outcome in ('scored', 'missing')
"""


@dataclass(frozen=True)
class Scores:
    """What `voxparity score --json` prints. Rates are fractions."""

    systems: dict[str, dict[str, Any]]
    findings: list[dict[str, Any]]
    normalization: str
    unit: str
    gate: dict[str, Any] | None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]


def score_study(study: Study, inputs: Inputs, reader: Reader = read) -> Scores:
    if not inputs.meta:  # A table may describe only the training set, and must still be seen to match.
        inputs = replace(inputs, corpus=[entry for entry in inputs.corpus if not entry.is_training])
    with connect() as db:
        findings = load_corpus(db, study, inputs, reader)
        rules = [rule for rule in corpus_rules(study.completeness) if rule.name not in REPRESENTATION_RULES]
        findings += enforce(check_rules(db, rules))
        settings = resolve_scoring(db, study)
        systems = dict.fromkeys(inline_systems(db, list(inputs.systems))) | inputs.systems
        if not systems:
            raise InputError(
                "there is nothing to score",
                "Give a recogniser's output with `--hyp`, or a `hypothesis` column in the references; "
                "only `audit` and `transcribe` run a recogniser",
            )
        relations = {
            name: _keep(
                db, f"counts_{number}", score_system(db, name, files, settings, findings, reader=reader)
            )
            for number, (name, files) in enumerate(systems.items())
        }
        findings += gather_counts(db, relations)
        findings += enforce(check_rules(db, coverage_rules(study.completeness)))
        db.execute(SCORED_TURNS)
        overall_gaps = gaps(db, study, overall_only=True)
        results = _by_system(db, list(systems), overall_gaps.to_pylist())
    gate = None if study.fail_above is None else asdict(judge_gate(overall_gaps, study.fail_above))
    listed = [_listed(finding, study.anonymize) for finding in findings]
    return Scores(results, listed, settings.normalize, settings.unit, gate)


def _keep(db: Database, name: str, batches: Iterable[pa.Table]) -> str:
    """Register the counts under `name`, without their text."""
    # Taking the rows copies them. A column that is merely passed on would keep its whole batch of text alive.
    counts = pa.concat_tables(
        batch.drop_columns("hypothesis").take(np.arange(len(batch))) for batch in batches
    )
    db.register(name, counts.append_column("hypothesis", pa.nulls(len(counts), pa.string())))
    return name


def _by_system(db: Database, systems: list[str], gap_rows: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Splits are never pooled: a system that is scored on several has an entry `SYSTEM/SPLIT` for each."""
    rows = fetch_rows(db, "select * from group_wer")
    unattributed = dict(
        db.execute(
            "select system, sum(insertions) from counts where outcome = 'unattributed' group by 1"
        ).fetchall()
    )
    results = {}
    for system in systems:
        totals = [
            row for row in rows if row["system"] == system and row["gender"] == "all" and row["scored_turns"]
        ]
        for total in totals:
            own = {"system": system, "split": total["split"]}.items()
            results[system if len(totals) == 1 else f"{system}/{total['split']}"] = {
                "split": total["split"],
                **_figures(total),
                "unattributed_insertions": unattributed.get(system, 0) if total is totals[0] else 0,
                "groups": {
                    row["gender"]: _figures(row) for row in rows if own <= row.items() and row is not total
                },
                "gaps": [row for row in gap_rows if own <= row.items()],
            }
    return results


def _figures(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name not in ("system", "split", "gender")}


def _listed(finding: Finding, is_anonymous: bool) -> dict[str, Any]:
    return asdict(finding) | ({"example": None, "file": None} if is_anonymous else {})

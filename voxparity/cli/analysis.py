"""The commands `demo`, `audit` and `score`."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from voxparity.cli import options as o
from voxparity.cli.output import apply_gate, show
from voxparity.cli.score_table import describe_scores
from voxparity.cli.studies import study_from_options
from voxparity.cli.tuning import tune_for_scoring

if TYPE_CHECKING:
    from voxparity.study.model import Study


def demo(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The output folder.")] = Path(
        "voxparity-demo"
    ),
) -> None:
    """Run the whole pipeline on a synthetic French broadcast corpus."""
    from voxparity.orchestration.demo import demo_study

    _run(demo_study(output))


def audit(
    references: o.References = None,
    hyp: o.Hypotheses = None,
    train: o.Train = None,
    meta: o.Meta = None,
    data: o.Data = None,
    normalize: o.Normalize = None,
    alignment: o.Alignment = None,
    unit: o.Unit = None,
    glm: o.Glm = None,
    by: o.By = None,
    margin: o.Margin = None,
    fail_above: o.FailAbove = None,
    format: o.Format = None,
    encoding: o.Encoding = None,
    anonymize: o.Anonymize = False,
    scheduler: o.Scheduler = None,
    allow_commands: o.AllowCommands = False,
    output: o.Output = None,
) -> None:
    """Run the whole pipeline on your files, and write a report."""
    options = dict(locals())
    del options["allow_commands"]
    _run(study_from_options(**options), allow_commands)


def score(
    references: o.References = None,
    hyp: o.Hypotheses = None,
    meta: o.Meta = None,
    data: o.Data = None,
    normalize: o.Normalize = None,
    alignment: o.Alignment = None,
    unit: o.Unit = None,
    glm: o.Glm = None,
    by: o.By = None,
    margin: o.Margin = None,
    fail_above: o.FailAbove = None,
    format: o.Format = None,
    encoding: o.Encoding = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with rates as fractions.")] = False,
) -> None:
    """Give WER by group with intervals, without the pipeline."""
    options = dict(locals())
    del options["as_json"]
    tune_for_scoring()
    study = study_from_options(**options)
    from voxparity.corpus.inputs import find_inputs
    from voxparity.evaluation.quick import score_study

    scores = score_study(study, find_inputs(study)).to_dict()
    if as_json:
        print(json.dumps(scores, indent=1))
    else:
        show(describe_scores(scores))
    apply_gate(scores["gate"])


def _run(study: "Study", allow_commands: bool = False) -> None:
    from voxparity.orchestration.launch import run_audit

    try:
        result = run_audit(study, allow_commands)
    except KeyboardInterrupt:
        # A run may stop anywhere. An orderly exit would abort on dbt's threads, which may be inside DuckDB.
        os._exit(130)
    show(f"{result.summary.rstrip()}\n\nReport: {result.report}")
    apply_gate(result.gate)

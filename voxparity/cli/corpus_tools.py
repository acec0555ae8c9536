"""The commands `init`, `transcribe`, `rebalance` and `schema`."""

import json
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from voxparity.cli import options as o
from voxparity.cli.output import describe_findings, show
from voxparity.cli.studies import study_from_options
from voxparity.errors import InputError


def init(
    references: o.References = None,
    hyp: o.Hypotheses = None,
    train: o.Train = None,
    meta: o.Meta = None,
    encoding: o.Encoding = None,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The file to write.")] = Path(
        "study.yaml"
    ),
) -> None:
    """Write a commented study file from what the files hold."""
    from voxparity.study.draft import write_draft

    problem = write_draft(
        study_from_options(references, hyp=hyp, train=train, meta=meta, encoding=encoding), output
    )
    if problem:
        show(f"Wrote {output}, which needs one change first: {problem}")
    else:
        show(f"Wrote {output}. Next: voxparity audit {shlex.quote(str(output))}")


def schema() -> None:
    """Print the JSON Schema of study files."""
    from voxparity.study.model import Study

    print(json.dumps(Study.model_json_schema(), indent=1))


def transcribe(
    references: o.References,
    output: Annotated[Path, Option("--output", "-o", metavar="HYP.csv", help="The hypotheses to write.")],
    model: Annotated[
        str | None, Option(metavar="NAME", help="A Hugging Face model: hub name or folder.")
    ] = None,
    command: Annotated[
        str | None,
        Option(metavar="'PROGRAM ARGS'", help="A recogniser to run; split as a shell would, with no shell."),
    ] = None,
    audio: Annotated[
        str | None, Option(metavar="DIR", help="Audio files named after their episodes.")
    ] = None,
    language: Annotated[str | None, Option(metavar="CODE", help="The spoken language, such as fr.")] = None,
    speakers: Annotated[bool, Option(help="Tell the command who speaks, so that it can adapt.")] = True,
    beams: Annotated[int | None, Option(metavar="N", help="Width of a model's beam search.")] = None,
    batch_size: Annotated[
        int | None, Option(metavar="N", help="Segments that a model decodes at once.")
    ] = None,
    meta: o.Meta = None,
    data: o.Data = None,
    encoding: o.Encoding = None,
    scheduler: o.Scheduler = None,
) -> None:
    """Decode a corpus's audio into hypotheses."""
    if (model is None) == (command is None):
        raise InputError("one recogniser is needed", "Give either `--model` or `--command`")
    from voxparity.orchestration.tools import transcribe_study

    try:
        arguments = command and shlex.split(command)
    except ValueError as error:
        raise InputError(f"`--command` cannot be split: {error}", "Close its quotes") from error
    system: dict[str, Any] = {"model": model, "command": arguments, "audio": audio, "language": language}
    system |= {"speakers": speakers, "beams": beams, "batch_size": batch_size}
    study = study_from_options(references, data, meta=meta, encoding=encoding, scheduler=scheduler)
    findings = transcribe_study(study, system, output)
    show("\n".join([*describe_findings([asdict(finding) for finding in findings]), f"Wrote {output}."]))


def rebalance(
    references: o.References,
    output: Annotated[
        Path, Option("--output", "-o", metavar="SUBSET.csv", help="The file or folder to write.")
    ],
    hours: Annotated[float | None, Option(metavar="N", help="The most hours to keep.")] = None,
    share: Annotated[float, Option(min=0, max=1, help="Women's share of women's and men's time.")] = 0.5,
    seed: Annotated[int, Option(min=0, help="The same seed gives the same subset.")] = 0,
    format: Annotated[
        Literal["table", "kaldi", "lhotse", "nemo", "weights"], Option(help="weights discards nothing.")
    ] = "table",
    exclude: Annotated[
        list[str] | None, Option(metavar="EVAL", help="Leave out this corpus's speakers. Repeatable.")
    ] = None,
    meta: o.Meta = None,
    data: o.Data = None,
    encoding: o.Encoding = None,
) -> None:
    """Draw a training subset that is balanced by gender."""
    from voxparity.orchestration.tools import rebalance_study
    from voxparity.rebalancing import Request

    study = study_from_options(references, data, meta=meta, encoding=encoding)
    excluded = study_from_options(exclude, data, encoding=encoding) if exclude else None
    show(rebalance_study(study, excluded, Request(hours, share, seed, format), output))

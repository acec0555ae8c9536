"""Transcription and rebalancing outside an audit."""

import contextlib
import tempfile
from pathlib import Path
from typing import Any

from voxparity.orchestration.cluster import Cluster
from voxparity.orchestration.run import open_run

from voxparity.corpus.inputs import find_inputs
from voxparity.corpus.loading import load_study
from voxparity.database import fetch_value
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.rebalancing import Request, rebalance
from voxparity.study.file import build_study
from voxparity.study.model import Study
from voxparity.validation.corpus_rules import BLOCKING_RULES
from voxparity.validation.rule import check_rules, enforce


def transcribe_study(study: Study, system: dict[str, Any], output: Path) -> list[Finding]:
    """Decoded segments are kept in a hidden folder beside `output`, which is what lets a run resume."""
    from voxparity.transcription import transcribe

    recogniser = build_study({"systems": {"asked": system}}).anchored(Path(), Path()).recognisers["asked"]
    study = study.model_copy(update={"train": [], "systems": {}, "systems_folder": None})
    _require_not_an_input(study, output)
    db, _ = load_study(study)
    enforce(check_rules(db, BLOCKING_RULES))
    store = output.absolute().parent / ".voxparity-decoded"
    store.mkdir(parents=True, exist_ok=True)
    findings: list[Finding] = []
    with contextlib.ExitStack() as resources:
        mapper = None
        if study.scheduler:
            exchange = Path(resources.enter_context(tempfile.TemporaryDirectory(dir=store))) / "exchange"
            mapper = resources.enter_context(
                contextlib.closing(Cluster(study.scheduler, exchange))
            ).map_batches
        transcribe(db, recogniser, output, store, findings, mapper=mapper)
    return findings


def rebalance_study(study: Study, excluded: Study | None, request: Request, output: Path) -> str:
    """Draw from the study's training speech, or from all of it where none is marked as training.

    The audit's own steps run in a scratch folder, since roles exist only in dbt.
    """
    from voxparity.orchestration.steps.analysis import derive_models

    study = study.model_copy(update={"systems": {}, "systems_folder": None, "anonymize": False, "work": None})
    evaluation = (excluded or Study()).model_copy(update={"train": [], "systems": {}, "systems_folder": None})
    _require_not_an_input(study, output)
    _require_not_an_input(evaluation, output)
    if excluded and _states_training_rows(evaluation):
        raise InputError(
            "the corpus to exclude has rows of split `train`",
            "Give the evaluation rows alone",
            evaluation.references[0].path,
        )
    kept = study.references if not study.train and _states_training_rows(study) else []
    with tempfile.TemporaryDirectory() as scratch:
        changes = {
            "train": study.train or ([] if kept else study.references),
            "references": kept
            + [evaluation.with_reading_options(source) for source in evaluation.references],
            "output": scratch,
        }
        with open_run(study.model_copy(update=changes)) as run:
            run.require(derive_models)
            return rebalance(run.db, request, output)


def _states_training_rows(study: Study) -> bool:
    db, _ = load_study(study)
    with db:
        return bool(fetch_value(db, "select bool_or(split = 'train') from segments"))


def _require_not_an_input(study: Study, output: Path) -> None:
    if output.exists() and any(
        output.samefile(path) for file in find_inputs(study).files() for path in (file.path, *file.members)
    ):
        raise InputError("the output would replace an input", "Choose another name with `-o`", output)

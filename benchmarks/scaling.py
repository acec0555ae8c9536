"""Times each stage at two sizes ten times apart. `python -m benchmarks.scaling DATA`."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
import typer
from voxparity.orchestration.run import open_run
from voxparity.orchestration.steps import analysis
from voxparity.orchestration.steps.corpus import ingest_corpus
from voxparity.orchestration.steps.counts import all_systems, count_system, validate_counts
from voxparity.orchestration.steps.results import publish_results

import voxparity
from benchmarks import corpora
from benchmarks.measuring import VOXPARITY, call
from tests.services.clients import answers, free_ports, graphql, runs, wait_for
from voxparity.study.file import read_study

SIZES = (75_000, 750_000)
LAUNCH = """mutation {launchRun(executionParams: {selector: {jobName: "full_audit", repositoryName: "__repository__",
    repositoryLocationName: "voxparity.orchestration.definitions"}}) {__typename}}"""

Timings = Iterator[tuple[str, float]]


def scoring(turns: pa.Table, folder: Path) -> Timings:
    texts = turns.select(["reference", "hypothesis"])
    for name in ("none", "basic", "fr", "en"):
        yield f"`score`, normalised `{name}`", call(partial(voxparity.score, texts, normalize=name)).seconds
    nist = corpora.write_nist(folder / "nist", turns)
    by_time = partial(voxparity.score, nist / "ref.stm", hyp=nist / "hyp.ctm", normalize="fr")
    yield "`score`, words attributed by time", call(by_time).seconds


def steps(study: Path) -> Timings:
    with open_run(read_study(study)) as run:
        actions = {
            "Reading": lambda: run.parse(list(run.plan.inputs.files())),
            "Joining and validating": partial(run.require, ingest_corpus),
            "Scoring two systems": lambda: [
                count_system(run, *system) for system in all_systems(run).items()
            ],
            "Checking the counts": partial(run.require, validate_counts),
            "dbt": partial(run.require, analysis.derive_models),
            "Rank tests": partial(run.require, analysis.test_ranks),
            "Gaps": partial(run.require, analysis.estimate_gaps),
            "Comparisons": partial(run.require, analysis.compare_systems),
            "Confusions and examples": partial(run.require, analysis.inspect_errors),
            "Report and publishing": partial(publish_results, run),
        }
        for name, action in actions.items():
            yield name, call(action).seconds


def from_the_ui(study: Path) -> Timings:
    port = free_ports()
    address = f"http://127.0.0.1:{port}"
    command = [VOXPARITY, "ui", study, "--port", str(port), "-o", study.parent / "from-ui"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(partial(answers, address))
            graphql(address, LAUNCH)
            cost = call(lambda: wait_for(lambda: runs(address)[0]["status"] in ("SUCCESS", "FAILURE")))
            if runs(address)[0]["status"] != "SUCCESS":
                raise SystemExit("the run from the UI failed")
        finally:
            server.terminate()
    yield "A whole run from the UI, queueing included", cost.seconds


def write_study(base: pa.Table, size: int, folder: Path) -> Path:
    folder.mkdir()
    corpora.write_table(folder / "turns.csv", corpora.tiles(base, size))
    corpora.write_table(
        folder / "second.csv", (t.select(["id", "hypothesis"]) for t in corpora.tiles(base, size, 1))
    )
    settings = {
        "references": "turns.csv",
        "systems": {"second": "second.csv"},
        "normalize": "fr",
        "output": "results",
    }
    (folder / "study.yaml").write_text(json.dumps(settings))
    return folder / "study.yaml"


def main(data: Path) -> None:
    base = corpora.sample(data, corpora.FRENCH)
    seconds: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        # Imports and first-use costs are paid here, and not by the smaller size.
        voxparity.audit(write_study(base, 1, Path(scratch) / "warm-up"))
        for size in SIZES:
            study = write_study(base, size, Path(scratch) / str(size))
            turns = pa.concat_tables(corpora.tiles(base, size))
            for name, taken in (*scoring(turns, study.parent), *steps(study), *from_the_ui(study)):
                seconds.setdefault(name, []).append(taken)
    print(f"| Stage | {SIZES[0]:,} turns | {SIZES[1]:,} | Growth |\n|---|--:|--:|--:|")
    for name, (small, large) in seconds.items():
        print(f"| {name} | {small:.2f} s | {large:.2f} s | {large / small:.1f}× |")


if __name__ == "__main__":
    typer.run(main)

"""voxparity beside its peers. Commands are timed with normalisation on, and checked against the peer with it off."""

import json
import re
import shutil
import sys
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import pyarrow as pa

import voxparity
from benchmarks import corpora
from benchmarks.measuring import VOXPARITY, Cost, call, in_turn, print_row, require_equal, run

USUAL_SCRIPT = Path(__file__).with_name("usual_script.py")
SCRIPT = "the usual script"
PAPER_SIZE = 75_000
SYSTEMS = 5


class Peers:
    """Each public method prints one or more rows of the table."""

    def __init__(self, data: Path, scratch: Path, runs: int) -> None:
        self._data, self._scratch, self._runs = data, scratch, runs
        self._script_cost = cache(self._time_script)

    def start(self) -> None:
        bare = partial(run, sys.executable, "-c", "import typer")
        for work, command in (
            ("`--help`", partial(run, VOXPARITY, "--help")),
            ("an error in the arguments", partial(run, VOXPARITY, "audit", "--alignment", "other", status=2)),
        ):
            ours, theirs = in_turn(5 * self._runs, command, bare)
            print_row(work, ours, "`import typer`", theirs, 1 / 3)

    def score(self) -> None:
        for language, size, speed in (
            ("fr", PAPER_SIZE, 3),
            ("en", PAPER_SIZE, 3),
            ("fr", 10 * PAPER_SIZE, 12),
        ):
            table = self._table(language, size)
            theirs = self._script_cost(table)
            [ours] = in_turn(self._runs, partial(run, VOXPARITY, "score", table, "--normalize", language))
            require_equal(
                table.name, _score_totals(table, "--normalize", "none"), _totals(json.loads(theirs.output))
            )
            memory = theirs.gigabytes / 4 if size > PAPER_SIZE and theirs.gigabytes else None
            print_row(f"`score`, {size:,}, {language}", ours, SCRIPT, theirs, speed, memory)

    def sclite(self) -> None:
        folder = corpora.write_nist(self._scratch / "nist", self._turns("fr"))
        for reference, hypothesis, ids in (("trn", "trn", ["-i", "spu_id"]), ("stm", "ctm", [])):
            ref, hyp = folder / f"ref.{reference}", folder / f"hyp.{hypothesis}"
            sclite = ["sctk", "sclite", "-r", ref, reference, "-h", hyp, hypothesis, *ids, "-D", "-F"]
            theirs = run(*sclite, "-e", "utf-8", "-o", "rsum", "stdout")
            figures = re.findall(r"\d+", re.findall(r"\| *Sum .*", theirs.output)[0])
            expected = int(figures[1]), int(figures[6])
            require_equal(ref.name, _score_totals(ref, "--hyp", hyp, "--alignment", "sclite"), expected)
            for alignment, speed in (("levenshtein", 10), ("sclite", 5)):
                command = ["score", ref, "--hyp", hyp, "--normalize", "fr", "--alignment", alignment]
                [ours] = in_turn(self._runs, partial(run, VOXPARITY, *command))
                print_row(
                    f"`score`, {PAPER_SIZE:,} as {reference.upper()}, {alignment}",
                    ours,
                    "sclite",
                    theirs,
                    speed,
                )

    def frames(self) -> None:
        for work, table in (
            (f"{PAPER_SIZE:,} utterances", self._turns("fr").select(["reference", "hypothesis"])),
            ("one-hour texts, fr", corpora.one_hour_texts(self._turns("fr"))),
            ("one-hour texts, en", corpora.one_hour_texts(self._turns("en"))),
        ):
            frame = table.to_pandas()
            ours = partial(voxparity.score, frame, normalize="none")
            name, theirs = _fastest_library(frame["reference"].tolist(), frame["hypothesis"].tolist())
            require_equal(work, ours().systems["hypothesis"]["errors"], theirs())
            our_cost, their_cost = in_turn(self._runs, partial(call, ours), partial(call, theirs))
            print_row(f"`voxparity.score`, {work}", our_cost, name, their_cost, 2)

    def audit(self) -> None:
        table = self._table("fr", PAPER_SIZE)
        self._audit(table)  # The first audit of an installation also parses the dbt project.
        [first] = in_turn(self._runs, partial(self._audit, table))
        print_row(f"`audit`, {PAPER_SIZE:,}", first, SCRIPT, self._script_cost(table), 1 / 2.2)
        [again] = in_turn(self._runs, partial(self._audit, table, is_fresh=False))
        print_row("`audit` again, nothing changed", again, "its first run", first, 5)
        theirs = self._script_cost(self._table("fr", 10 * PAPER_SIZE))
        print_row(
            f"`audit`, {10 * PAPER_SIZE:,}",
            self._large_audit,
            SCRIPT,
            theirs,
            2.5,
            (theirs.gigabytes or 0) / 2,
        )

    def systems(self) -> None:
        size, base = 10 * PAPER_SIZE, self._sample("fr")
        turns = (tile.drop_columns("hypothesis") for tile in corpora.tiles(base, size))
        references = corpora.write_table(self._scratch / "references.csv", turns)
        options: list[str | Path] = []
        costs = []
        for system in range(SYSTEMS):
            texts = (tile.select(["id", "hypothesis"]) for tile in corpora.tiles(base, size, system))
            options += ["--hyp", corpora.write_table(self._scratch / f"system_{system}.csv", texts)]
            costs.append(run(sys.executable, USUAL_SCRIPT, references, options[-1]))
            ours = _score_totals(references, *options[-2:], "--normalize", "none")
            require_equal(f"system {system}", ours, _totals(json.loads(costs[-1].output)))
        theirs = Cost(sum(cost.seconds for cost in costs), max(cost.gigabytes or 0 for cost in costs))
        work = f"`audit`, {size:,} and {SYSTEMS} systems"
        print_row(work, self._audit(references, *options), f"{SCRIPT}, {SYSTEMS} times", theirs, 8)

    def archive(self) -> None:
        ours = self._audit(self._table("fr", 100 * PAPER_SIZE))
        print_row(
            f"`audit`, {100 * PAPER_SIZE:,}",
            ours,
            f"itself at {10 * PAPER_SIZE:,}",
            self._large_audit,
            1 / 11,
            4,
        )

    @cached_property
    def _large_audit(self) -> Cost:
        return in_turn(self._runs, partial(self._audit, self._table("fr", 10 * PAPER_SIZE)))[0]

    def _audit(self, *arguments: str | Path, is_fresh: bool = True) -> Cost:
        output = self._scratch / "results"
        if is_fresh:
            shutil.rmtree(output, ignore_errors=True)
        return run(VOXPARITY, "audit", *arguments, "--normalize", "fr", "-o", output)

    def _time_script(self, table: Path) -> Cost:
        runs = self._runs if table.stat().st_size < 100e6 else 1
        return in_turn(runs, partial(run, sys.executable, USUAL_SCRIPT, table))[0]

    def _sample(self, language: str) -> pa.Table:
        return corpora.sample(self._data, corpora.FRENCH if language == "fr" else corpora.ENGLISH)

    def _turns(self, language: str) -> pa.Table:
        return pa.concat_tables(corpora.tiles(self._sample(language), PAPER_SIZE))

    def _table(self, language: str, size: int) -> Path:
        return corpora.write_table(
            self._scratch / f"{language}_{size}.csv", corpora.tiles(self._sample(language), size)
        )


def _totals(figures: dict[str, Any]) -> tuple[int, int]:
    return figures["words"], figures["errors"]


def _score_totals(*arguments: str | Path) -> tuple[int, int]:
    [system] = json.loads(run(VOXPARITY, "score", *arguments, "--json").output)["systems"].values()
    return _totals(system)


def _fastest_library(references: list[str], hypotheses: list[str]) -> tuple[str, Any]:
    """The library that is quickest on a fortieth of the texts, and a call that gives its errors on them all."""
    import jiwer
    import kaldialign
    import werx

    def with_jiwer(references: list[str], hypotheses: list[str]) -> int:
        scored = jiwer.process_words(references, hypotheses)
        return scored.substitutions + scored.deletions + scored.insertions

    def with_werx(references: list[str], hypotheses: list[str]) -> int:
        return sum(result.ld for result in werx.analysis(references, hypotheses))

    def with_kaldialign(references: list[str], hypotheses: list[str]) -> int:
        pairs = zip(references, hypotheses, strict=True)
        return sum(kaldialign.edit_distance(one.split(), other.split())["total"] for one, other in pairs)

    libraries = {"jiwer": with_jiwer, "werx": with_werx, "kaldialign": with_kaldialign}
    name = min(
        libraries, key=lambda name: call(partial(libraries[name], references[::40], hypotheses[::40])).seconds
    )
    return name, partial(libraries[name], references, hypotheses)

"""Prints the calibration tables as Markdown, and exits 1 if a target is missed."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from benchmarks.calibration.corpora import SIMULATIONS, STRESS, ShuffledSpeakers
from benchmarks.calibration.trials import (
    LEAST_COVERAGE,
    MOST_FALSE_ALARMS,
    Rate,
    Result,
    Source,
    calibrate,
    rate_coverage,
)
from benchmarks.calibration.usual_methods import try_usual_methods
from voxparity.tasks import map_in_threads

REPLICATES = {40: 20_000, 400: 8_000, 4_000: 3_000}
USUAL_REPLICATES = 400
RATE_REPLICATES = 2_000
# A rate from fewer verdicts than this is too noisy to judge alone, so such cells are judged together.
FEWEST_VERDICTS = 1_000
REAL = "real speakers, gender shuffled"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument(
        "--counts", type=Path, help="the paper's wer_by_episode.csv, to shuffle real speakers"
    )
    counts = parser.parse_args().counts
    sources: dict[str, Source] = {**SIMULATIONS, **STRESS}
    runs = [(name, size, replicates) for name in sources for size, replicates in REPLICATES.items()]
    if counts:
        sources[REAL] = real = ShuffledSpeakers(counts)
        runs += [(REAL, min(size, real.speakers), replicates) for size, replicates in REPLICATES.items()]

    found = map_in_threads(lambda run: calibrate(sources[run[0]], *run[1:]), runs)
    results = {
        (name, size, question): result
        for (name, size, _), answers in zip(runs, found, strict=True)
        for question, result in answers.items()
    }
    _print_results(results)
    _print_usual_methods(sources, [run[:2] for run in runs if run[0] in ("broadcast", REAL)])
    _print_rate_coverage(sources)
    return _judge({key: result for key, result in results.items() if key[0] not in STRESS})


def _print_results(results: dict[tuple[str, int, str], Result]) -> None:
    _print_table(
        ["Setting", "Speakers", "Measure", "Verdict given", "False alarms", "Coverage", "Power"],
        ([*key, *vars(result).values()] for key, result in results.items()),
    )


def _print_usual_methods(sources: dict[str, Source], runs: list[tuple[str, int]]) -> None:
    rates = {run: try_usual_methods(sources[run[0]], run[1], USUAL_REPLICATES) for run in runs}
    _print_table(["Setting", "Speakers", *rates[runs[0]]], ([*run, *rates[run].values()] for run in runs))


def _print_rate_coverage(sources: dict[str, Source]) -> None:
    _print_table(
        ["Setting", "Coverage of one group's WER, 400 speakers"],
        ([name, rate_coverage(source, 400, RATE_REPLICATES)] for name, source in sources.items()),
    )


def _judge(results: dict[tuple[str, int, str], Result]) -> int:
    rates = {str(key): (result.false_alarms, result.coverage) for key, result in results.items()}
    sparse = [rates.pop(key) for key in list(rates) if rates[key][0].trials < FEWEST_VERDICTS]
    alarms, coverage = (sum(column, Rate(0, 0)) for column in zip(*sparse, strict=True))
    print(f"Cells with under {FEWEST_VERDICTS:,} verdicts, together: {alarms.trials:,} verdicts,", end=" ")
    print(f"false alarms {alarms.share:.1%}, coverage {coverage.share:.1%}")
    rates["cells with few verdicts"] = alarms, coverage
    missed = [
        key
        for key, (alarms, coverage) in rates.items()
        if alarms.share > MOST_FALSE_ALARMS or coverage.share < LEAST_COVERAGE
    ]
    print(f"Targets missed: {', '.join(missed) or 'none'}")
    return int(bool(missed))


def _print_table(header: list[str], rows: Iterable[list[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(_show, row)), "|")
    print(flush=True)


def _show(value: object) -> str:
    if isinstance(value, Rate):
        return f"{100 * value.share:.1f}" if value.trials else "–"
    return str(value)


if __name__ == "__main__":
    sys.exit(main())

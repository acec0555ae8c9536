"""Times whole processes and calls, each side in turn, and prints the ratios."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

VOXPARITY = Path(sys.executable).with_name("voxparity")

# Run in a small process of its own: a child's peak memory starts at its parent's, and this one holds large tables.
TIMER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
print(time.perf_counter() - started, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=open(sys.argv[1], "w"))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float | None = None
    output: str = ""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" + (f", {self.gigabytes:.2f} GB" if self.gigabytes else "")


def run(*command: str | Path, status: int = 0) -> Cost:
    """Python may write bytecode here, as it does for users, whatever the environment says."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.NamedTemporaryFile("r") as figures:
        timer = [sys.executable, "-S", "-c", TIMER, figures.name, *map(str, command)]
        process = subprocess.run(
            timer, capture_output=True, text=True, errors="replace", env=environment, check=True
        )
        seconds, kilobytes, exit_status = map(float, figures.read().split())
    if exit_status != status:
        raise SystemExit(f"{command} exited with {exit_status:.0f}:\n{process.stderr[-2000:]}")
    return Cost(seconds, kilobytes * 1024 / 1e9, process.stdout)


def call(function: Callable[[], object]) -> Cost:
    started = time.perf_counter()
    function()
    return Cost(time.perf_counter() - started)


def in_turn(runs: int, *sides: Callable[[], Cost]) -> list[Cost]:
    """Each side's median run. Taking turns spreads any drift in the machine's speed over all sides."""
    rounds = [[side() for side in sides] for _ in range(runs)]
    return [
        next(cost for cost in costs if cost.seconds == statistics.median_high(cost.seconds for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]


def require_equal(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"{what}: voxparity gives {ours} and the peer {theirs}")


def print_header() -> None:
    print(
        "| Work | voxparity | Peer | Peer's cost | Faster by | Target | Met |\n|---|--:|---|--:|--:|---|---|"
    )


def print_row(
    work: str, ours: Cost, peer: str, theirs: Cost, speed: float, gigabytes: float | None = None
) -> None:
    """`speed` is the least ratio of the peer's time to ours, and `gigabytes` the most memory."""
    ratio = theirs.seconds / ours.seconds
    target = f"{speed:.3g}×" + (f", under {gigabytes:.2f} GB" if gigabytes else "")
    is_met = ratio >= speed and (gigabytes is None or (ours.gigabytes or 0) <= gigabytes)
    print(
        f"| {work} | {ours} | {peer} | {theirs} | {ratio:.3g}× | {target} | {'yes' if is_met else 'no'} |",
        flush=True,
    )

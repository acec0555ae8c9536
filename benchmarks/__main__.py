"""Runs the benchmark."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.measuring import print_header
from benchmarks.peers import Peers

PARTS = ("start", "score", "sclite", "frames", "audit", "systems", "archive")


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="The public corpora; see docs/development.md.")],
    only: Annotated[list[str] | None, typer.Option(help=f"Some of {', '.join(PARTS)}. Repeatable.")] = None,
    runs: Annotated[int, typer.Option(min=1, help="Runs of each short command; the median counts.")] = 3,
    keep: Annotated[
        Path | None, typer.Option(help="Keep the generated inputs here, and use them again.")
    ] = None,
) -> None:
    if unknown := set(only or ()) - set(PARTS):
        raise typer.BadParameter(f"there is no part {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        peers = Peers(data, folder, runs)
        print_header()
        for part in only or PARTS:
            getattr(peers, part)()


typer.run(main)

"""The command line. Commands import what they need when they run, so that help and usage errors are instant."""

import gc
import os
import sys
from typing import Annotated

import typer

from voxparity import __version__
from voxparity.cli import analysis, corpus_tools, services
from voxparity.cli.output import printable
from voxparity.errors import InputError

app = typer.Typer(
    help="Who is heard in a speech corpus, whether a recogniser serves one group worse, and how sure that is.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    *(analysis.demo, analysis.audit, analysis.score, corpus_tools.init, services.ui, services.docs),
    *(corpus_tools.transcribe, corpus_tools.rebalance, corpus_tools.schema),
):
    app.command()(command)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"voxparity {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Importing the pipeline makes millions of lasting objects, which the collector would walk again and again.
    gc.set_threshold(200_000, 20, 20)
    try:
        app()
    except InputError as error:
        _stop(str(error), 2)
    except Exception as error:
        if "Query interrupted" in str(error):  # How DuckDB passes on a Ctrl-C.
            os._exit(130)
        if not _is_system_failure(error):
            raise
        _stop(f"{error}. Earlier results are untouched.", 1)
    finally:
        gc.freeze()


def _is_system_failure(error: Exception) -> bool:
    """A full disk and the like, as Python, Arrow and DuckDB report them."""
    return isinstance(error, OSError | MemoryError) or any(
        sign in str(error)
        for sign in ("IO Error", "Out of Memory Error", "No space left on device", "File too large")
    )


def _stop(message: str, status: int) -> None:
    print(f"voxparity: {printable(message)}", file=sys.stderr)
    sys.exit(status)

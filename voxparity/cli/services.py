"""The commands `ui` and `docs`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from voxparity.cli import options as o
from voxparity.errors import InputError


def ui(
    study: o.StudyFile = None,
    data: o.Data = None,
    output: o.Output = None,
    allow_commands: o.AllowCommands = False,
    port: o.Port = 3000,
) -> None:
    """Start the Dagster UI, with the study's schedule and sensors."""
    from voxparity.orchestration.deployment import Deployment
    from voxparity.orchestration.services import serve_ui

    serve_ui(Deployment(study, data, output, allow_commands), port)


def docs(
    study: o.StudyFile = None,
    data: o.Data = None,
    output: o.Output = None,
    allow_commands: o.AllowCommands = False,
    port: o.Port = 8080,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Write the page here in place of serving it.")
    ] = None,
) -> None:
    """Serve the dbt docs: every table and column, and their lineage."""
    from voxparity.orchestration.deployment import Deployment
    from voxparity.orchestration.services import generate_docs, serve_docs

    if save and (save.suffix != ".html" or not save.parent.is_dir()):
        raise InputError("`--save` needs an .html file in a folder that exists", "Give such a name", save)
    page = generate_docs(Deployment(study, data, output, allow_commands))
    if save:
        save.write_bytes(page.read_bytes())
    else:
        serve_docs(page, port)

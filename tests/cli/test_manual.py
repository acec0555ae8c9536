"""The manual's examples and links hold."""

import re
import shlex
import subprocess
import sys

import pytest
import typer

from tests.builders import ROOT, write
from voxparity.cli import app
from voxparity.study.file import read_study

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_studies_are_valid_and_links_lead_somewhere(page, tmp_path):
    commands = typer.main.get_command(app).commands
    for line in re.findall(r"^voxparity .*", "".join(blocks(page, "sh")), re.MULTILINE):
        _, name, *arguments = shlex.split(line, comments=True)
        assert commands[name].make_context(name, arguments).params

    for study in blocks(page, "yaml"):
        if not study.startswith("resources:"):
            assert read_study(write(tmp_path / "study.yaml", study))

    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.is_file(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_python_example_runs(tmp_path):
    [example] = blocks(ROOT / "docs" / "commands.md", "python")
    assert subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True).startswith(
        "0.333"
    )

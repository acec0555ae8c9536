"""Puts the sections together as one HTML file that needs no script and no network."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from voxparity.report.answers import answer_questions, list_cautions
from voxparity.report.blocks import Block, Omission, walk
from voxparity.report.exports import export_blocks
from voxparity.report.results import Results
from voxparity.report.sections import SECTIONS
from voxparity.report.sections.overview import overview_figures
from voxparity.report.wording import printable

# A table's exports hold the rest.
MOST_ROWS = 60


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    blocks: list[Block]


def write_page(results: Results, folder: Path) -> None:
    overview = list(overview_figures(results))
    sections = [Section(anchor, title, list(build(results))) for anchor, title, build in SECTIONS]
    blocks = [*overview, *(block for section in sections for block in section.blocks)]
    page = _environment().get_template("report.html.j2")
    html = page.render(
        results=results,
        answers=answer_questions(results),
        cautions=list_cautions(results),
        overview=overview,
        sections=[each for each in sections if not all(isinstance(block, Omission) for block in each.blocks)],
        omissions=list(dict.fromkeys(block for block in walk(blocks) if isinstance(block, Omission))),
        exports=export_blocks(results, blocks, folder),
        most_rows=MOST_ROWS,
    )
    (folder / "report.html").write_text(html, encoding="utf-8")


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("voxparity.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: value if isinstance(value, Markup) else printable(str(value)),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["runs"] = _runs
    return environment


def _runs(blocks: Iterable[Block]) -> list[tuple[str, list[Block]]]:
    """Neighbouring blocks of one kind, so that figures can stand side by side."""
    shown = (block for block in blocks if not isinstance(block, Omission))
    return [(kind.__name__, list(run)) for kind, run in groupby(shown, type)]

"""The files beside the report: the warehouse's tables, and the report's own tables and figures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pyarrow as pa

from voxparity.database import Database
from voxparity.report.blocks import Block, Figure, Table, walk
from voxparity.report.charts.canvas import draw
from voxparity.report.markup import as_latex, as_markdown
from voxparity.report.results import Results
from voxparity.spreadsheet import write_csv

PUBLISHED_TABLES = (
    "speaker_roles",
    "representation",
    "speaker_episode_wer",
    "group_wer",
    "group_rates",
    "speaker_amounts",
    "rank_tests",
    "gaps",
    "comparisons",
    "influential_speakers",
    "confusions",
    "examples",
    "broadcast_trend",
    "history",
    "shortfall",
    "findings",
    "checks",
)
LONGEST_FILE_NAME = 80


@dataclass(frozen=True)
class Export:
    """Where a table or figure was written, less the extension, and a figure's drawing."""

    stem: str
    svg: str = ""


def export_warehouse(db: Database, folder: Path) -> None:
    for name in PUBLISHED_TABLES:
        write_csv(db.sql(f"select * from {name} order by all"), folder / "tables" / f"{name}.csv")


def export_blocks(results: Results, blocks: Iterable[Block], folder: Path) -> dict[Table | Figure, Export]:
    taken = {f"tables/{name}" for name in PUBLISHED_TABLES}
    notice = "Synthetic data" if results.run["is_synthetic"] else ""
    exports: dict[Table | Figure, Export] = {}
    for block in walk(blocks):
        if isinstance(block, Figure):
            export = exports[block] = Export(_claim("figures", block.name, taken), draw(block.spec, notice))
            (folder / f"{export.stem}.svg").write_text(export.svg, encoding="utf-8")
        elif isinstance(block, Table):
            export = exports[block] = Export(_claim("tables", block.name, taken))
            caption = f"{notice}: {block.caption}" if notice else block.caption
            _write_table(results.db, block, caption, folder / export.stem)
    return exports


def _claim(directory: str, name: str, taken: set[str]) -> str:
    """A free file name, in characters that are safe on any file system: `name` may hold a user's text."""
    plain = "_".join(re.findall("[a-z0-9]+", name.lower()))[:LONGEST_FILE_NAME]
    stems = (f"{directory}/{plain}{f'_{number}' if number > 1 else ''}" for number in count(1))
    stem = next(stem for stem in stems if stem not in taken)
    taken.add(stem)
    return stem


def _write_table(db: Database, table: Table, caption: str, stem: Path) -> None:
    keys = [key for column in table.filled_columns for key in column.keys.split()]
    values = pa.table({key: [row.get(key) for row in table.rows] for key in keys})
    write_csv(db.from_arrow(values), stem.with_suffix(".csv"))
    stem.with_suffix(".md").write_text(as_markdown(table, caption), encoding="utf-8")
    stem.with_suffix(".tex").write_text(as_latex(table, caption), encoding="utf-8")

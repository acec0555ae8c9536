"""The report, its figures and tables, and the terminal summary, all read from a finished warehouse."""

from pathlib import Path
from typing import Any

from voxparity.database import Database
from voxparity.report.exports import PUBLISHED_TABLES, export_warehouse
from voxparity.report.page import write_page
from voxparity.report.results import Results
from voxparity.report.terminal import describe

__all__ = ["PUBLISHED_TABLES", "summarise", "write_report"]


def write_report(db: Database, run: dict[str, Any], folder: Path) -> None:
    """Write `report.html`, `figures/` and `tables/` into `folder`."""
    for name in ("figures", "tables"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    export_warehouse(db, folder)
    write_page(Results(db, run), folder)


def summarise(db: Database, run: dict[str, Any]) -> str:
    """The report's first screen, as plain text."""
    return describe(Results(db, run))

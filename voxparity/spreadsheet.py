"""CSV files in which text stays text when a spreadsheet opens them."""

from pathlib import Path

from duckdb import DuckDBPyRelation

from voxparity.database import identifier, literal

FORMULA_START = literal(r"^(\s*[=+\-@＝＋－＠]|[\t\r\n])")
PLAIN_NUMBER = literal(r"[+\-]?\d+([.,]\d+)?")


def write_csv(relation: DuckDBPyRelation, path: Path) -> None:
    """Write the rows in their order, with an apostrophe before any text that would run as a formula."""
    cells = (
        f"{_cell(identifier(name), kind.id)} as {identifier(name)}"
        for name, kind in zip(relation.columns, relation.types, strict=True)
    )
    relation.project(", ".join(cells)).write_csv(str(path), header=True)


def _cell(column: str, kind: str) -> str:
    if kind in ("list", "struct"):
        return f"to_json({column})"
    if kind != "varchar":
        return column
    return f"""case when regexp_matches({column}, {FORMULA_START})
        and not regexp_full_match({column}, {PLAIN_NUMBER}) then '''' || {column} else {column} end"""

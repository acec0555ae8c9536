"""DuckDB connections, and the quoting that keeps users' text out of SQL."""

from pathlib import Path
from typing import Any

import duckdb

Database = duckdb.DuckDBPyConnection

AUDIO_EXTENSIONS = ("wav", "flac", "mp3", "ogg", "opus", "m4a", "aac", "sph", "webm", "mp4", "aif", "aiff")


def connect(path: Path | None = None) -> Database:
    """Open a database, in memory by default, that never downloads an extension."""
    db = duckdb.connect(path or ":memory:", config={"autoinstall_known_extensions": False})
    db.execute("set enable_progress_bar = false")
    db.execute(
        rf"""create temp macro bare_name(name) as
        regexp_replace(regexp_replace(name, '^.*[/\\]', ''), '\.({"|".join(AUDIO_EXTENSIONS)})$', '', 'i')"""
    )
    return db


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Quote text for the statements that take no parameters, such as `create view`."""
    return "'" + text.replace("'", "''") + "'"


def fetch_rows(db: Database, query: str, *parameters: Any) -> list[dict[str, Any]]:
    cursor = db.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def fetch_value(db: Database, query: str, *parameters: Any) -> Any:
    row = db.execute(query, parameters).fetchone()
    return row[0] if row else None

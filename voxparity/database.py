"""DuckDB connections, and the quoting that keeps users' text out of SQL."""

import glob
import json
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

Database = duckdb.DuckDBPyConnection

AUDIO_EXTENSIONS = ("wav", "flac", "mp3", "ogg", "opus", "m4a", "aac", "sph", "webm", "mp4", "aif", "aiff")

# For working files. Compressing them halves their size, but takes longer than scoring their text.
FAST_PARQUET: dict[str, Any] = {"compression": "none", "use_dictionary": False, "write_batch_size": 8192}


def connect(path: Path | None = None) -> Database:
    """Open a database, in memory by default, that never downloads an extension."""
    db = duckdb.connect(path or ":memory:", config={"autoinstall_known_extensions": False})
    db.execute("set enable_progress_bar = false")
    db.execute(
        rf"""create temp macro bare_name(name) as
        regexp_replace(regexp_replace(name, '^.*[/\\]', ''), '\.({"|".join(AUDIO_EXTENSIONS)})$', '', 'i')"""
    )
    db.execute(
        """create temp macro channel_number(channel) as
        if(regexp_full_match(channel, '[A-Za-z]'), (ascii(lower(channel)) - 96)::text, lower(channel))"""
    )
    return db


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Quote text for the statements that take no parameters, such as `create view`."""
    return "'" + text.replace("'", "''") + "'"


def parquet_relation(paths: list[Path]) -> str:
    """DuckDB takes paths for globs and folder names for columns, so both are turned off."""
    listed = ", ".join(literal(glob.escape(str(path))) for path in paths)
    return f"read_parquet([{listed}], union_by_name = true, hive_partitioning = false)"


def fetch_rows(db: Database, query: str, *parameters: Any) -> list[dict[str, Any]]:
    cursor = db.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def fetch_value(db: Database, query: str, *parameters: Any) -> Any:
    rows = db.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def put_rows(db: Database, name: str, columns: dict[str, str], rows: list[dict[str, Any]]) -> None:
    """Create a table from a few rows. `columns` gives each name's SQL type."""
    shape = json.dumps([columns])
    db.execute(
        f"""create or replace table {identifier(name)} as
        select item.* from (select unnest(from_json(?, {literal(shape)})) as item)""",
        [json.dumps(rows, default=str)],
    )


def put_table(db: Database, name: str, table: pa.Table) -> None:
    db.register("incoming", table)
    db.execute(f"create or replace table {identifier(name)} as select * from incoming")
    db.unregister("incoming")

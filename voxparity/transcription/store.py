"""Keeps each finished segment's text, so that no run decodes it again."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

SCHEMA = """
create table if not exists texts (recogniser text, key text, text text, primary key (recogniser, key));
create table if not exists digests (path text primary key, stamp text, digest text);
create table if not exists ingredients (recogniser text, path text, digest text, primary key (recogniser, path));
"""


def digest_of(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]


def stamp_of(path: Path) -> str | None:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an argument too long to be a name)
        return None
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


@contextmanager
def open_store(folder: Path, recogniser: str, ingredients: list[Path]) -> Iterator["Store"]:
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "transcripts-1.sqlite", timeout=60)) as connection:
        # A commit then outlives a killed process without waiting for the disk.
        connection.executescript(f"pragma journal_mode = wal; pragma synchronous = normal; {SCHEMA}")
        yield Store(connection, recogniser, ingredients)


class Store:
    """One recogniser's texts, which last as long as its ingredients: its program, script or model files."""

    def __init__(self, connection: sqlite3.Connection, recogniser: str, ingredients: list[Path]) -> None:
        self.connection = connection
        self.recogniser = recogniser
        self.stamps = {path: stamp_of(path) for path in ingredients}
        digests = {str(path): self.digest_file(path) or "" for path in ingredients}
        known = dict(
            connection.execute("select path, digest from ingredients where recogniser = ?", [recogniser])
        )
        if known.keys() != digests.keys() or any(known[path] not in (None, digests[path]) for path in known):
            with connection:
                connection.execute("delete from texts where recogniser = ?", [recogniser])
                connection.execute("delete from ingredients where recogniser = ?", [recogniser])
                connection.executemany(
                    "insert into ingredients values (?, ?, ?)",
                    [(recogniser, *item) for item in digests.items()],
                )

    def digest_file(self, path: Path) -> str | None:
        """The hash of a file's content, or None if it cannot be read. An untouched file is hashed only once."""
        try:
            if (stamp := stamp_of(path)) is None:
                return None
            query = "select digest from digests where path = ? and stamp = ?"
            for (known,) in self.connection.execute(query, [str(path), stamp]).fetchall():
                return str(known)
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return None
        with self.connection:
            self.connection.execute(
                "insert or replace into digests values (?, ?, ?)", [str(path), stamp, digest]
            )
        return digest

    def texts(self) -> dict[str, str]:
        return dict(
            self.connection.execute("select key, text from texts where recogniser = ?", [self.recogniser])
        )

    def save(self, key: str, text: str) -> None:
        with self.connection:
            self.connection.execute(
                "insert or replace into texts values (?, ?, ?)", [self.recogniser, key, text]
            )

    def excuse(self, paths: list[Path]) -> None:
        """Stop counting as ingredients those of these files that have changed during this run."""
        for path in paths:
            if path in self.stamps and stamp_of(path) != self.stamps[path]:
                del self.stamps[path]
                with self.connection:
                    self.connection.execute(
                        "update ingredients set digest = null where recogniser = ? and path = ?",
                        [self.recogniser, str(path)],
                    )

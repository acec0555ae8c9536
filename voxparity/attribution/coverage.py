"""What each side has that the other lacks."""

from pathlib import Path

from voxparity.database import Database, fetch_rows, fetch_value
from voxparity.errors import InputError
from voxparity.findings import Finding


def find_coverage(db: Database, empty_files: set[str]) -> None:
    """Fill `covered_files` with the reference files, by split, of which the system heard anything.

    An empty file covers what it is named after. A system with nothing else to go by covers everything.
    """
    db.execute("""
        create or replace temp table covered_files as
        select distinct file, split from eval_segments
        where segment in (select segment from id_matches union all select segment from track_members)
    """)
    if not empty_files:
        return
    names = [Path(file).name for file in empty_files]
    stems = [name[:at] for name in names for at, character in enumerate(name) if character == "."]
    db.execute(
        """
        insert into covered_files
        with stems as (select unnest($stems) as stem)
        select file, split from eval_segments
        where bare_name(episode) in (from stems) or bare_name(id) in (from stems)
            or bare_name(audio) in (from stems) or parse_filename(file, true) in (from stems)
        except from covered_files
        """,
        {"stems": names + stems},
    )
    if not fetch_value(db, "select count(*) from covered_files"):
        db.execute("insert into covered_files select distinct file, split from eval_segments")


def report_unmatched(db: Database, system: str, row_counts: dict[str, int], findings: list[Finding]) -> None:
    """Set aside the rows that match nothing, and refuse a file that has no others."""
    for row in fetch_rows(
        db,
        """
        select file, sum(row_count)::bigint as row_count, min(line) as line,
            first(name order by position) as name, first(channel order by position) as channel
        from heard_sources where track is null group by file order by file
        """,
    ):
        name = repr(row["name"]) + (f" on channel {row['channel']!r}" if row["channel"] else "")
        if row["row_count"] == row_counts[row["file"]]:
            raise InputError(
                f"no hypothesis in this file matches a reference: it names {name}, {_describe_reference(db)}",
                "Use the reference's ids or episode names, or leave this file out",
                row["file"],
                row["line"],
            )
        message = f"Hypothesis rows of system {system} match no reference and were set aside."
        findings.append(
            Finding(
                "warning", "unmatched_hypotheses", message, row["row_count"], row["file"], row["line"], name
            )
        )


def _describe_reference(db: Database) -> str:
    for row in fetch_rows(db, "select id, episode, channel from eval_segments order by segment limit 1"):
        names = [f"{column} {value!r}" for column, value in row.items() if value is not None]
        return f"while the reference begins with {', '.join(names) or 'no id or episode'}"
    return "but the reference holds only training data"

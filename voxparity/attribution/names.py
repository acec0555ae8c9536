"""Finds the reference's id, episode or audio file behind each name that a recogniser used."""

from voxparity.database import Database, fetch_rows, fetch_value
from voxparity.errors import InputError

# Looser ways to write a name, tried in turn on both sides. Folders count only to tell namesakes apart.
SPELLINGS = (
    "bare",
    r"regexp_extract({0}, '([^/\\]*)[/\\][^/\\]*$', 1) || '/' || bare",
    r"regexp_extract({0}, '^.*[/\\]') || bare",
)

# Once a system has written some of the reference's own paths, another folder means another recording.
FOLDER = r"nullif(regexp_extract({0}, '([^/\\]*)[/\\][^/\\]*$', 1), '')"
IN_ANOTHER_FOLDER = f"coalesce({FOLDER.format('name')} <> {FOLDER.format('value')}, false)"
USES_OUR_FOLDERS = (
    f"exists (from heard semi join id_matches using (position) where {FOLDER.format('id')} is not null)"
)


def resolve_names(db: Database, wanted: str, fields: tuple[str, ...], folds_case: bool) -> None:
    """Add rows (name, field, value) to `resolved_names` for the query `wanted` (name, file, line).

    `fields` are the reference's columns to look in, best first. A name that fits nothing is left out.
    """
    bare = "lower(bare_name({0}))" if folds_case else "bare_name({0})"
    db.execute(f"""
        create or replace temp table pending_names as
        select name, {bare.format("name")} as bare, file, line
        from ({wanted}) anti join resolved_names using (name) where name is not null
    """)
    for field in fields:
        if fetch_value(db, "select count(*) from pending_names"):
            _resolve(
                db,
                f"""select distinct name, '{field}', name
                from pending_names semi join eval_segments on name = {field}""",
            )
    searched = []
    for field in fields:
        if not fetch_value(db, "select count(*) from pending_names"):
            break
        _offer(db, field, bare.format("value"))
        searched.append(field)
        for spelling in SPELLINGS:
            if fetch_value(db, f"select count(*) from offered_{field} semi join pending_names using (bare)"):
                _match(db, field, spelling)
    for field in searched:
        _refuse_ambiguity(db, field)
        db.execute(f"drop table offered_{field}")
    db.execute("drop table pending_names")


def _offer(db: Database, field: str, bare: str) -> None:
    """List the values of a column that resemble a pending name, and whether a hypothesis has them already."""
    db.execute(f"""
        create or replace temp table offered_{field} as
        with offered as (
            select {field} as value, bool_and(id_matches.segment is not null) as is_taken
            from eval_segments left join id_matches using (segment)
            where {field} is not null group by all
        )
        from (select *, {bare} as bare from offered) semi join pending_names using (bare)
    """)


def _match(db: Database, field: str, spelling: str) -> None:
    """Pair the names and values that are each alone in having this spelling."""
    _resolve(
        db,
        f"""
        with names as (
            select {spelling.format("name")} as spelt, min(name) as name
            from pending_names group by spelt having min(name) = max(name)
        ), offered as (
            select {spelling.format("value")} as spelt, min(value) as value
            from offered_{field} group by spelt having count(*) = 1 and not bool_or(is_taken)
        )
        select name, '{field}', value from names join offered using (spelt)
        where value not in (select value from resolved_names where field = '{field}')
            and not ({IN_ANOTHER_FOLDER} and {USES_OUR_FOLDERS})
        """,
    )


def _resolve(db: Database, found: str) -> None:
    if fetch_value(db, f"insert into resolved_names {found}"):
        db.execute(
            """create or replace temp table pending_names as
            from pending_names anti join resolved_names using (name)"""
        )


def _refuse_ambiguity(db: Database, field: str) -> None:
    for row in fetch_rows(
        db,
        f"""
        with free as (
            select bare, min(value) as value from offered_{field}
            where not is_taken and value not in (select value from resolved_names where field = '{field}')
            group by bare
        )
        select name, value, file, line from pending_names join free using (bare) order by file, line limit 1
        """,
    ):
        raise InputError(
            f"{row['name']!r} is ambiguous: it resembles the reference's {field} {row['value']!r}, but "
            "several names are the same once folder and audio extension are set aside",
            "Write the names as the reference does",
            row["file"],
            row["line"],
        )

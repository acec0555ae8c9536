"""Joins hypotheses to segments one to one, in the table `id_matches`."""

from voxparity.attribution.names import resolve_names
from voxparity.database import Database, fetch_rows, fetch_value
from voxparity.errors import InputError
from voxparity.findings import Finding

# What tells apart segments that share an id, where the hypotheses say it too.
QUALIFIERS = ("split", "corpus", "episode")


def define_heard(db: Database, system: str, hypotheses: str, findings: list[Finding]) -> None:
    """View the rows as `heard`, less those whose own split, corpus or episode shows that their id is another's."""
    db.execute(f"create or replace temp view heard as from {hypotheses}")
    agreements = [
        f"coalesce(given.{name} = s.{name}, true)" for name in QUALIFIERS if _is_comparable(db, name)
    ]
    if fetch_value(
        db,
        "select exists (from heard where split = 'train') and exists (from segments where split = 'train')",
    ):
        agreements.append("given.split is distinct from 'train'")
    if not agreements:
        return
    db.execute(f"""
        create or replace temp table contradicted as
        select position from heard as given join segments as s on bare_name(given.id) = bare_name(s.id)
        group by position having not bool_or(s.split <> 'train' and {" and ".join(agreements)})
    """)
    message = (
        f"Hypothesis rows of system {system} are for another split, corpus or episode, and were set aside."
    )
    query = """select file, min(line) as line, count(*) as count, arg_min(id, position) as example
        from heard semi join contradicted using (position) group by file order by file"""
    findings.extend(
        Finding("warning", "unmatched_hypotheses", message, **row) for row in fetch_rows(db, query)
    )
    db.execute(
        f"create or replace temp view heard as from {hypotheses} anti join contradicted using (position)"
    )


def _is_comparable(db: Database, column: str) -> bool:
    """Whether both sides name this in the same words. A reference is `eval` only by default."""
    values = f"select distinct {column} from heard where id is not null and {column} is not null"
    if not fetch_value(db, f"select exists ({values})"):
        return False
    is_shared = f"{column} in ({values})" + (
        " or split not in ('eval', 'train')" if column == "split" else ""
    )
    return bool(fetch_value(db, f"select exists (from eval_segments where {is_shared})"))


def join_by_id(db: Database, has_ids: bool, folds_case: bool) -> None:
    # `is_shared` marks a hypothesis that stands for several people's speech at once.
    db.execute("create or replace temp table id_matches (position bigint, segment bigint, is_shared boolean)")
    db.execute("create or replace temp table resolved_names (name text, field text, value text)")
    if not has_ids:
        return
    db.execute("""
        insert into id_matches
        select position, segment, false from heard join eval_segments using (id)
        where heard.kind = 'utterance'
    """)
    resolve_names(
        db,
        "select id as name, file, line from heard anti join id_matches using (position)",
        ("id", "audio", "episode"),
        folds_case,
    )
    if fetch_value(db, "select count(*) from resolved_names where field = 'id'"):
        db.execute("""
            insert into id_matches
            select position, segment, false from heard
            join resolved_names on heard.id = name and field = 'id'
            join eval_segments on eval_segments.id = value
            where heard.kind = 'utterance'
        """)
    if fetch_value(db, "select count(*) > count(distinct position) from id_matches"):
        _settle_shared_ids(db)


def _settle_shared_ids(db: Database) -> None:
    """Where an id names several segments, keep the one that agrees with the row's other columns."""
    agreement = " + ".join(f"coalesce(heard.{column} = s.{column}, false)::int" for column in QUALIFIERS)
    db.execute(f"""
        create or replace temp table id_matches as
        select id_matches.*
        from id_matches join heard using (position) join eval_segments as s using (segment)
        qualify rank() over (partition by position order by {agreement} desc) = 1
    """)
    for row in fetch_rows(
        db,
        """
        select id, file, line from heard
        where position = (
            select min(position) from (select position from id_matches group by all having count(*) > 1)
        )
        """,
    ):
        raise InputError(
            f"the id {row['id']!r} belongs to segments in more than one split or corpus",
            "Add a `split` or `corpus` column to the hypotheses, or audit these references one at a time",
            row["file"],
            row["line"],
        )


def refuse_repeats(db: Database) -> None:
    """Stop at the first segment that two hypotheses claim."""
    claims = """(
        select segment, position from id_matches where not is_shared
        union all select segment, track from track_members
    )"""
    segment = fetch_value(
        db, f"select min(segment) from (select segment from {claims} group by all having count(*) > 1)"
    )
    if segment is None:
        return
    first, second = fetch_rows(
        db,
        f"""
        select coalesce(id, episode) as name, file, line from heard
        where position in (select position from {claims} where segment = ?) order by position limit 2
        """,
        segment,
    )
    raise repeat_error(second["name"], first["file"], first["line"], second["file"], second["line"])


def repeat_error(
    name: str, first_file: str, first_line: int | None, file: str, line: int | None
) -> InputError:
    place = first_file if first_line is None else f"{first_file}, line {first_line}"
    return InputError(
        f"the hypothesis for {name!r} is repeated: the same speech has one in {place}",
        "Keep one of them, or give each system's files under a name of its own",
        file,
        line,
    )

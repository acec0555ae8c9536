"""Gathers the hypotheses that name a recording, and the segments that they may belong to, into tracks.

A track is one timeline: a recording, or one of its channels. It is numbered by its first hypothesis row.
`heard_sources` gives the track of each file, name and channel, and `track_members` each track's segments.
"""

from voxparity.attribution.channels import match_channels
from voxparity.attribution.equal_spans import join_equal_spans
from voxparity.attribution.ids import repeat_error
from voxparity.attribution.names import resolve_names
from voxparity.database import Database, fetch_rows, fetch_value
from voxparity.errors import InputError


def join_by_recording(db: Database, row_count: int, folds_case: bool) -> None:
    _define_leftovers(db, row_count)
    db.execute("""
        create or replace temp table heard_sources as
        select file, name, channel, min(position) as position, min(line) as line, count(*) as row_count,
            min(start) as start, max("end") as "end",
            count(start) = count(*) as is_timed, bool_and(kind = 'word') as is_words,
            bool_or(is_named_by_id) as is_named_by_id, null::bigint as track
        from heard_leftovers group by all
    """)
    db.execute("create or replace temp table track_members (track bigint, segment bigint, has_clock boolean)")
    resolve_names(
        db,
        "select name, file, line from heard_sources where not is_named_by_id",
        ("episode", "id", "audio"),
        folds_case,
    )
    if not fetch_value(db, "select count(*) from heard_sources semi join resolved_names using (name)"):
        return
    _gather_tracks(db)
    _refuse_doubled_tracks(db)
    if fetch_value(db, "select bool_or(is_timed and not is_words) from heard_sources"):
        join_equal_spans(db)


def _define_leftovers(db: Database, row_count: int) -> None:
    """View the rows that no id has placed. Timed rows go by episode where their file's ids mean nothing."""
    matched = fetch_value(db, "select count(*) from id_matches")
    by_id = "false"
    if matched or fetch_value(db, "select count(*) from resolved_names"):
        by_id = """file in (
            select file from heard
            where position in (select position from id_matches) or id in (select name from resolved_names)
        )"""
    db.execute(f"""
        create or replace temp view heard_leftovers as
        select *, if(is_named_by_id, id, episode) as name from (
            select *, id is not null and (episode is null or start is null or {by_id}) as is_named_by_id
            from heard {"anti join id_matches using (position)" if matched else ""}
            where {matched < row_count}
        )
    """)


def _gather_tracks(db: Database) -> None:
    lookups = " union all ".join(
        f"""select name, field, segment, channel, kind, start, "end", split, corpus, "show"
        from used join eval_segments on field = '{field}' and value = {field}"""
        for field in ("episode", "id", "audio")
    )
    db.execute(f"""
        create or replace temp table named_segments as
        with used as (from resolved_names semi join heard_sources using (name)) {lookups}
    """)
    _refuse_namesakes(db)
    match_channels(db)
    db.execute("""
        insert into track_members
        with tracks as (select name, channel, min(position) as track from source_channels group by all)
        select track, segment,
            bool_and(field <> 'id' and (start is not null and "end" is not null or kind <> 'speech'))
                over (partition by track)
        from tracks join named_segments as s using (name)
        where tracks.channel is null or s.channel is null or tracks.channel = channel_number(s.channel)
        -- A stretch that is ignored on every channel belongs to each of them.
        qualify count(*) filter (kind = 'speech' or s.channel is not null or tracks.channel is null)
            over (partition by track) > 0
    """)
    db.execute("""
        update heard_sources set track = found.track
        from (
            select position, min(position) over (partition by name, channel) as track from source_channels
        ) as found
        where heard_sources.position = found.position and found.track in (select track from track_members)
    """)
    db.execute("drop table named_segments; drop table source_channels")


def _refuse_namesakes(db: Database) -> None:
    for row in fetch_rows(
        db,
        """
        select name, file, line from heard_sources
        where name in (
            select name
            from (select distinct name, split, corpus, "show" from named_segments where field <> 'audio')
            group by name having count(*) > 1
        )
        order by position limit 1
        """,
    ):
        raise InputError(
            f"{row['name']!r} is a name in more than one split, corpus or show of the reference",
            "Give each recording a name of its own, or audit these references one at a time",
            row["file"],
            row["line"],
        )


def _refuse_doubled_tracks(db: Database) -> None:
    """Stop where two files, or two untimed texts, cover the same stretch of a recording."""
    for row in fetch_rows(
        db,
        """
        select b.name, a.file as first_file, a.line as first_line, b.file, b.line
        from heard_sources as a join heard_sources as b using (track)
        where a.position < b.position and (
            not (a.is_timed and b.is_timed)
            or a.file <> b.file and a.channel is not distinct from b.channel
                and a.start < b."end" and b.start < a."end"
        )
        order by b.position limit 1
        """,
    ):
        raise repeat_error(**row)
    for source in fetch_rows(
        db,
        """select file, name from heard_sources where track is not null and not is_timed and row_count > 1
        order by position limit 1""",
    ):
        first, second = fetch_rows(
            db,
            "select line from heard_leftovers where file = ? and name = ? order by position limit 2",
            source["file"],
            source["name"],
        )
        raise repeat_error(source["name"], source["file"], first["line"], source["file"], second["line"])

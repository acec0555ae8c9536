"""Finds speech that a corpus holds in more than one format."""

from voxparity.database import Database, fetch_rows
from voxparity.findings import Finding

# Two files can hold the same speech only within one corpus and split, and the richer format stays.
COPIES = """
create or replace temp table copies as
with speech as (select * from stated where kind <> 'region'),
spans as (
    select part, format_rank, stem, split, corpus, episode, min(start) as first, max("end") as last
    from speech group by all
),
by_time as (
    select copy.part, copy.episode
    from spans as copy join spans as kept
        on kept.episode = copy.episode and kept.split = copy.split
        and kept.corpus is not distinct from copy.corpus and kept.format_rank < copy.format_rank
        and kept.first < copy.last and copy.first < kept.last
),
by_name as (
    select part from (select distinct part, format_rank, stem, split, corpus from spans)
    qualify format_rank > min(format_rank) over (partition by stem, split, corpus)
),
by_id as (
    select position from speech where id is not null
    qualify format_rank > min(format_rank) over (partition by split, corpus, id, lower(reference))
)
select position from speech semi join by_time using (part, episode)
union select position from speech semi join by_name using (part)
union select position from by_id
"""


def drop_copies(db: Database, findings: list[Finding]) -> str:
    """Returns the rows of `stated` that remain, as a subquery."""
    db.execute(COPIES)
    message = "The same speech is also there in a richer format, which is used in place of these rows."
    findings.extend(
        Finding("info", "same_speech_twice", message, **place)
        for place in fetch_rows(
            db,
            """select file, min(line) as line, count(*) as count
            from stated semi join copies using (position) group by file order by file""",
        )
    )
    return "(select * from stated anti join copies using (position))"

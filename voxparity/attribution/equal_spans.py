"""Joins one to one the tracks that were decoded along the reference's own segments."""

from voxparity.database import Database

# Times that were rounded to a hundredth of a second still name their segment.
SAME_TIME_SECONDS = 0.0051

EQUAL_SPANS = f"""
create or replace temp table equal_spans as
with spans as (
    select track, segment, start, "end", unnest([-1, 0, 1]) + floor(start * 100)::bigint as tick
    from track_members join eval_segments using (segment) where has_clock and kind = 'speech'
), cues as (
    select track, h.position, h.start, h."end", floor(h.start * 100)::bigint as tick
    from heard_leftovers as h join heard_sources as source
        on h.file = source.file and h.name = source.name and h.channel is not distinct from source.channel
    where track is not null and not is_words
)
select cues.track, position, segment, count(*) over (partition by position) > 1 as is_shared
from cues left join spans on cues.track = spans.track and cues.tick = spans.tick
    and greatest(abs(cues.start - spans.start), abs(cues."end" - spans."end")) < {SAME_TIME_SECONDS}
qualify bool_and(segment is not null) over (partition by cues.track)
    and cues.track not in (select track from heard_sources where is_words and track is not null)
"""


def join_equal_spans(db: Database) -> None:
    db.execute(EQUAL_SPANS)
    db.execute("""
        insert into id_matches
        select min(position), segment, true from equal_spans where is_shared group by all;
        insert into id_matches select position, segment, false from equal_spans where not is_shared;
        delete from track_members where track in (select track from equal_spans);
        drop table equal_spans
    """)

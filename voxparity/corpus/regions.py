"""Clips speech to a UEM's scored regions."""

from voxparity.database import Database, fetch_rows, fetch_value
from voxparity.findings import Finding

REGIONS = """
create or replace table regions as
with given as (
    select episode, channel, start, "end" from records where kind = 'region'
    union select episode, channel, start, "end" from metadata where kind = 'region'
)
-- Where regions overlap, each keeps only what the earlier ones leave.
select episode, channel, greatest(start, max("end") over earlier) as start, "end"
from given
window earlier as (partition by episode, channel order by start, "end" rows between unbounded preceding and 1 preceding)
qualify given."end" > greatest(given.start, max("end") over earlier)
"""

# A UEM that names none of a segment's channel, as `1` for `A`, still applies when it has a single one.
CLIPS = """
create or replace temp table clips as
with listed as (select *, count(distinct channel) over (partition by episode) as channels from regions)
select
    segments.segment,
    sum(greatest(0, least(segments."end", listed."end") - greatest(segments.start, listed.start))) as inside,
    bool_or(segments.start >= listed.start and segments."end" <= listed."end") as is_whole
from segments join listed on listed.episode = segments.episode
where segments.kind = 'speech' and segments.start <= segments."end"
    and (listed.channels <= 1 or listed.channel = segments.channel)
group by segments.segment
having not is_whole
"""


def clip_to_regions(db: Database, findings: list[Finding]) -> None:
    """Episodes that no UEM lists are left whole."""
    db.execute(REGIONS)
    if not fetch_value(db, 'select exists (from regions) and exists (from segments where start <= "end")'):
        return
    db.execute(CLIPS)
    db.execute(
        """update segment_rows set duration = inside, kind = if(inside > 0, kind, 'ignored')
        from clips where clips.segment = segment_rows.segment"""
    )
    for place in fetch_rows(
        db,
        """select inside > 0 as is_clipped, file, min(line) as line, count(*) as count
        from clips join segments using (segment) group by all order by all""",
    ):
        if place.pop("is_clipped"):
            message = "Turns that cross the edge of a scored region count only their time inside it."
            findings.append(Finding("info", "clipped_to_regions", message, **place))
        else:
            findings.append(
                Finding(
                    "info", "outside_regions", "Turns outside every scored region are set aside.", **place
                )
            )

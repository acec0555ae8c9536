"""Clips speech to a UEM's scored regions."""

from voxparity.corpus.spellings import respell
from voxparity.database import Database, fetch_rows, fetch_value
from voxparity.findings import Finding, findings_by_file

# A UEM among the training files or the references applies to those, and one among the metadata to both.
GIVEN = """
create or replace temp table given_regions as
select file, line, is_training, episode, channel, start, "end" from stated where kind = 'region'
union all
select null, line, unnest([true, false]), episode, channel, start, "end" from metadata where kind = 'region'
"""

# Regions for each of the corpus's own channels: those of the same channel, or else all of the recording's.
# Where regions overlap, each keeps only what the earlier ones leave.
REGIONS = """
create or replace table channel_regions as
with channels as (
    select distinct split = 'train' as is_training, episode, channel from segments where start <= "end"
),
applying as (
    select distinct is_training, episode, channels.channel, start, "end"
    from channels join given_regions as given using (is_training, episode)
    window own as (partition by is_training, episode, channels.channel)
    qualify channel_number(given.channel) = channel_number(channels.channel) or given.channel is null
        or bool_or(channel_number(given.channel) = channel_number(channels.channel)) over own is not true
)
select is_training, episode, channel, greatest(start, max("end") over earlier) as start, "end"
from applying
window earlier as (
    partition by is_training, episode, channel order by start, "end" rows between unbounded preceding and 1 preceding
)
qualify applying."end" > greatest(applying.start, max("end") over earlier)
"""

CLIPS = """
create or replace temp table clips as
select
    segment,
    list({'start': greatest(segments.start, regions.start), 'end': least(segments."end", regions."end")})
        filter (segments.start < regions."end" and regions.start < segments."end") as pieces,
    coalesce(list_sum([piece."end" - piece.start for piece in pieces]), 0) as inside,
    bool_or(segments.start >= regions.start and segments."end" <= regions."end") as is_whole
from segments join channel_regions as regions
    on regions.episode = segments.episode and regions.is_training = (split = 'train')
    and regions.channel is not distinct from segments.channel
where kind = 'speech' and segments.start <= segments."end"
group by segment
having not is_whole
"""


def clip_to_regions(db: Database, findings: list[Finding]) -> None:
    """Create `regions`, for scoring, and `clipped_pieces`. Episodes that no UEM lists are left whole."""
    db.execute('create or replace table regions (episode text, channel text, start double, "end" double)')
    db.execute('create or replace table clipped_pieces (segment bigint, start double, "end" double)')
    db.execute(GIVEN)
    if not fetch_value(db, "select count(*) from given_regions"):
        return
    respell(db, "given_regions", "true", "episode", "segments", "episode", "episode")
    db.execute(REGIONS)
    db.execute(
        "insert into regions select * exclude (is_training) from channel_regions where not is_training"
    )
    db.execute(CLIPS)
    if fetch_value(db, "select count(*) from clips"):
        db.execute("insert into clipped_pieces select segment, unnest(pieces, recursive := true) from clips")
        db.execute(
            """update segment_rows set duration = inside, kind = if(inside > 0, kind, 'ignored')
            from clips where clips.segment = segment_rows.segment"""
        )
    findings.extend(_describe(db))


def _describe(db: Database) -> list[Finding]:
    turns = "clips join segments using (segment)"
    message = "Turns that cross the edge of a scored region count only their time inside it."
    findings = findings_by_file(db, "info", "clipped_to_regions", message, f"{turns} where inside > 0")
    message = "Turns outside every scored region are set aside."
    findings += findings_by_file(db, "info", "outside_regions", message, f"{turns} where inside = 0")
    unused = """select file, min(line) as line, count(*) as count, min(episode) as example from given_regions
        group by file having not bool_or(episode in (select episode from channel_regions)) order by file"""
    message = "A UEM names no timed episode of the corpus, so nothing is clipped to it."
    return findings + [
        Finding("warning", "regions_unused", message, **place) for place in fetch_rows(db, unused)
    ]

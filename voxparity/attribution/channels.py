"""Channels, which formats count from 0, from 1 or from A."""

from voxparity.database import Database

# Letters are 1, 2 and so on. Where the two sides' labels differ and only one has a 0, the other is one ahead.
SOURCE_CHANNELS = """
create or replace temp table source_channels as
with ours as (
    select name, list(distinct lower(channel)) as labels,
        bool_and(channel is not null or kind <> 'speech') and min(field) <> 'id' as has_channels
    from named_segments group by name
), theirs as (
    select name, list(distinct lower(channel)) as labels, count(channel) = count(*) as has_channels
    from heard_sources group by name
), shifts as (
    select name, ours.has_channels and theirs.has_channels as has_channels,
        if(
            list_has_all(ours.labels, theirs.labels) or list_has_all(theirs.labels, ours.labels),
            0,
            list_contains(theirs.labels, '0')::int - list_contains(ours.labels, '0')::int
        ) as shift
    from ours join theirs using (name)
)
select position, name,
    if(
        has_channels,
        coalesce((try_cast(channel_number(channel) as int) + shift)::text, channel_number(channel)),
        null
    ) as channel
from heard_sources join shifts using (name)
"""


def match_channels(db: Database) -> None:
    """Give each of `heard_sources` the reference's number for its channel, or null to take them all."""
    db.execute(SOURCE_CHANNELS)

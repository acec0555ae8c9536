"""Streams the segments and recognised text of whole tracks, in time order."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from voxparity.attribution.spans import FOREVER, Flags, Spans
from voxparity.database import Database

BATCH_ROWS = 300_000


class Part(IntEnum):
    """What a row of a track is. The reference's come first."""

    SPEECH = 0
    WORDLESS = 1  # Somebody's segment with an empty text: a laugh, a breath.
    UNTRANSCRIBED = 2  # Somebody's segment with no text.
    UNREADABLE = 3  # Somebody's segment whose audio could not be read.
    GAP = 4
    IGNORED = 5
    OUTSIDE = 6  # Between a UEM's regions.
    WORD = 7
    CUE = 8
    UNHEARD = 9  # A stretch that the recogniser could not read.


@dataclass(frozen=True)
class Rows:
    """One side of a batch of tracks. `number` is a segment, or a hypothesis row's position."""

    table: pa.Table

    def column(self, name: str) -> NDArray[Any]:
        return np.asarray(self.table[name].to_numpy())

    def spans(self) -> Spans:
        return Spans(self.column("track"), self.column("start"), self.column("end"))

    def are(self, *parts: Part) -> Flags:
        return np.isin(self.column("part"), parts)


# Untimed segments are laid end to end. Without times on both sides, each text is a cue over the whole track.
QUERY = f"""
with tracks as (
    select track, has_clock and is_timed as has_clock, has_clock and is_timed and is_words as is_words
    from (select track, bool_and(has_clock) as has_clock from track_members group by track)
    join (
        select track, bool_and(is_timed) as is_timed, bool_and(is_words) as is_words
        from heard_sources group by track
    ) using (track)
), chosen as (
    from tracks where (is_words and $is_sclite) = $follows_sclite
), members as (
    select track, track_members.has_clock, s.* from chosen join track_members using (track)
    join eval_segments as s using (segment)
    where s.kind = 'speech' or track_members.has_clock and s.start is not null and s."end" is not null
), scored_regions as (
    select distinct track, regions.start, regions."end"
    from (select distinct track, episode, channel from members where has_clock) as used
    join regions using (episode)
    qualify regions.channel is null or used.channel is null
        or channel_number(regions.channel) = channel_number(used.channel)
        or not bool_or(channel_number(regions.channel) = channel_number(used.channel))
            over (partition by track)
), outside as (
    select track, coalesce(max("end") over earlier, 0) as start, start as "end" from scored_regions
    window earlier as (partition by track order by start rows between unbounded preceding and 1 preceding)
    union all
    select track, max("end"), {FOREVER} from scored_regions group by track
), sources as (
    select file, name, channel, track, chosen.has_clock from heard_sources join chosen using (track)
)
select * exclude (sequence) from (
    select track, if(has_clock, start, segment)::double as sequence, segment as number,
        sequence as start, if(has_clock, "end", segment + 1)::double as "end",
        case
            when kind = 'gap' then {Part.GAP}
            when kind = 'ignored' then {Part.IGNORED}
            when not has_reference then {Part.UNTRANSCRIBED}
            when lower(status) = 'unreadable' then {Part.UNREADABLE}
            when reference = '' then {Part.WORDLESS}
            else {Part.SPEECH}
        end::tinyint as part,
        coalesce(reference, '') as text, coalesce(has_markup, false) as has_markup,
        (hash(coalesce(speaker, segment::text), gender) >> 1)::bigint as voice
    from members left join texts using (segment)
    union all
    select track, start, -1, start, "end", {Part.OUTSIDE}::tinyint, '', false, 0
    from outside where start < "end"
    union all
    select track, h.start, position,
        if(has_clock, h.start, -{FOREVER}), if(has_clock, coalesce(h."end", h.start), {FOREVER}),
        case
            when lower(status) = 'unreadable' then {Part.UNHEARD}
            when has_clock and kind = 'word' then {Part.WORD}
            else {Part.CUE}
        end::tinyint,
        coalesce(hypothesis, ''), coalesce(has_markup, false), 0
    from heard_leftovers as h join sources
        on h.file is not distinct from sources.file and h.name = sources.name
        and h.channel is not distinct from sources.channel
)
order by track, sequence, number
"""


def read_tracks(db: Database, is_sclite: bool, follows_sclite: bool) -> Iterator[tuple[Rows, Rows]]:
    """Yield the reference and the recognised rows of batches of whole tracks.

    In sclite's mode the tracks of timed words follow its rule; `follows_sclite` picks those or the rest.
    """
    result = db.sql(QUERY, params={"is_sclite": is_sclite, "follows_sclite": follows_sclite})
    held: list[pa.RecordBatch] = []
    for batch in result.to_arrow_reader(BATCH_ROWS):
        track = batch["track"].to_numpy()
        last_begins = int(np.searchsorted(track, track[-1]))
        if last_begins:
            yield _part_sides([*held, batch.slice(0, last_begins)])
            held = []
        held.append(batch.slice(last_begins))
    if held:
        yield _part_sides(held)


def _part_sides(batches: list[pa.RecordBatch]) -> tuple[Rows, Rows]:
    table = pa.Table.from_batches(batches).combine_chunks()
    is_heard = table["part"].to_numpy() >= Part.WORD
    return Rows(table.filter(~is_heard)), Rows(table.filter(is_heard))

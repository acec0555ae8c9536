"""Turns placed text into pairs."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from voxparity.attribution.placement import (
    DROPPED,
    TOUCH_SECONDS,
    UNATTRIBUTED,
    Placement,
    find_overlaps,
    place,
    place_like_sclite,
)
from voxparity.attribution.spans import Flags, Indices, Spans, changes
from voxparity.attribution.tally import Tally
from voxparity.attribution.tracks import Part, Rows, read_tracks
from voxparity.database import Database, fetch_rows

OUTCOMES = ("no_reference", "unreadable", "overlap", "missing", "scored")
# With this share of its speech before the first recognised word or after the last, a clock is suspect.
SUSPECT_SHARE = 1 / 3


def pair_by_time(db: Database, is_sclite: bool, tally: Tally) -> Iterator[pa.Table]:
    if not fetch_rows(db, "from track_members limit 1"):
        return
    for follows_sclite in sorted({False, is_sclite}):
        for reference, heard in read_tracks(db, is_sclite, follows_sclite):
            placement = (place_like_sclite if follows_sclite else place)(reference, heard)
            if follows_sclite:
                tally.scored_overlaps += int(find_overlaps(reference).sum())
            tally.dropped += int((placement.group_of_text == DROPPED).sum())
            tally.suspect_segments += _find_suspect_clocks(reference, heard)
            pairs = _pair_segments(reference, heard, placement)
            if len(pairs):
                yield pairs
            if (is_stray := placement.group_of_text == UNATTRIBUTED).any():
                tally.unattributed += int(is_stray.sum())
                yield _pair_strays(heard, is_stray)


def _join_texts(heard: Rows, group: Indices, group_count: int) -> tuple[pa.Array, Flags]:
    """Give the text of each group, in time order, and whether it holds markup."""
    texts = heard.table["text"].combine_chunks()
    used = np.flatnonzero((group >= 0) & (pc.binary_length(texts).to_numpy() > 0))
    used = used[np.argsort(group[used], kind="stable")]
    offsets = np.searchsorted(group[used], np.arange(group_count + 1)).astype(np.int32)
    has_markup = np.bincount(group[used], heard.column("has_markup")[used], group_count) > 0
    return pc.binary_join(pa.ListArray.from_arrays(offsets, texts.take(used)), " "), has_markup


def _pair_segments(reference: Rows, heard: Rows, placement: Placement) -> pa.Table:
    # Rows in no group go last, each in a group of its own, so that they interrupt no passage.
    group = placement.group_of_segment.copy()
    is_alone = group < 0
    group[is_alone] = group.max(initial=-1) + 1 + np.arange(is_alone.sum())
    hypotheses, has_markup = _join_texts(heard, placement.group_of_text, len(group))
    has_text = (pc.binary_length(hypotheses).to_numpy() > 0)[group]

    unheard = heard.spans()[heard.are(Part.UNHEARD)]
    outcome = np.select(
        [
            reference.are(Part.UNTRANSCRIBED),
            reference.are(Part.UNREADABLE) | unheard.meets(reference.spans().shrunk(TOUCH_SECONDS)),
            placement.is_overlapped,
            reference.are(Part.SPEECH) & ~has_text,
        ],
        range(4),
        OUTCOMES.index("scored"),
    )
    is_scored = outcome >= OUTCOMES.index("missing")
    is_aligned = (np.bincount(group, is_scored) > 0)[group]
    is_passage = is_aligned & (np.bincount(group) > 1)[group]

    rows = np.flatnonzero((reference.column("part") < Part.GAP) | (reference.are(Part.GAP) & has_text))
    rows = rows[np.argsort(group[rows], kind="stable")]
    segment, is_first = reference.column("number")[rows], changes(group[rows])
    is_aligned = is_aligned[rows]
    return pa.table(
        {
            "segment": segment,
            "outcome": pa.array(OUTCOMES).take(outcome[rows]),
            "reference": reference.table["text"].take(pa.array(rows, mask=~is_aligned)),
            "hypothesis": pc.if_else(
                is_aligned, pc.if_else(is_first, hypotheses.take(group[rows]), ""), None
            ),
            "has_markup": reference.table["has_markup"].take(rows),
            "hypothesis_has_markup": has_markup[group[rows]],
            "passage": pa.array(segment[is_first][np.cumsum(is_first) - 1], mask=~is_passage[rows]),
        }
    )


def _pair_strays(heard: Rows, is_stray: Flags) -> pa.Table:
    """Make a row of each run of text that lies outside every segment."""
    is_first = is_stray & (changes(is_stray.astype(np.int64)) | changes(heard.column("track")))
    count = int(is_first.sum())
    hypotheses, has_markup = _join_texts(heard, np.where(is_stray, np.cumsum(is_first) - 1, -1), count)
    return pa.table(
        {
            "segment": pa.nulls(count, pa.int64()),
            "outcome": pa.repeat("unattributed", count),
            "reference": pa.repeat("", count),
            "hypothesis": hypotheses,
            "has_markup": pa.repeat(False, count),
            "hypothesis_has_markup": has_markup,
            "passage": pa.nulls(count, pa.int64()),
        }
    )


def _find_suspect_clocks(reference: Rows, heard: Rows) -> list[int]:
    """Give a segment of each track whose recognised text covers much less time than its speech."""
    is_speech = reference.are(Part.SPEECH)
    speech, texts = reference.spans()[is_speech], heard.spans()
    begins = np.flatnonzero(changes(texts.track))
    extents = Spans(texts.track[begins], texts.start[begins], np.maximum.reduceat(texts.end, begins))
    is_first = changes(speech.track)
    track = np.cumsum(is_first) - 1
    beyond = np.bincount(track, speech.seconds * ~extents.meets(speech))
    is_suspect = beyond > SUSPECT_SHARE * np.bincount(track, speech.seconds)
    return list(map(int, reference.column("number")[is_speech][is_first][is_suspect]))

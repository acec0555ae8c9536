"""The two rules that place recognised text on a timeline: ours, and sclite's."""

from dataclasses import dataclass

import numpy as np

from voxparity.attribution.spans import FOREVER, Flags, Indices, Spans, changes, instants
from voxparity.attribution.tracks import Part, Rows

# A word whose midpoint is this near a segment belongs to it, and a cue's edges may be this far out.
TOLERANCE_SECONDS = 0.5
# Less than a word: segments that share no more than this, and under half of either, merely touch.
TOUCH_SECONDS = 0.25

UNATTRIBUTED, DROPPED = -1, -2


@dataclass(frozen=True)
class Placement:
    """Reference rows and recognised rows, gathered into groups that are each aligned as one text."""

    group_of_segment: Indices  # Ascending, but for the rows that are in none, which are negative.
    group_of_text: Indices  # Or UNATTRIBUTED, or DROPPED.
    is_overlapped: Flags


def place_like_sclite(reference: Rows, heard: Rows) -> Placement:
    """Each segment in turn takes the next words whose midpoints precede its end; the last takes the rest."""
    is_segment = ~reference.are(Part.OUTSIDE)
    spans, words = reference.spans(), heard.spans()
    segments = spans[is_segment]
    # sclite holds a segment's end in single precision, which decides the words that sit exactly on it.
    ends = segments.end.astype(np.float32).astype(np.float64)
    ends[np.roll(changes(segments.track), -1)] = FOREVER
    middles = words.start + np.round(words.seconds, 9) / 2
    group = np.searchsorted(
        np.maximum.accumulate(instants(segments.track, ends)),
        np.maximum.accumulate(instants(words.track, middles)),
        "right",
    )
    group[reference.are(Part.IGNORED)[is_segment][group]] = DROPPED
    if not is_segment.all():
        speech = spans[reference.are(Part.SPEECH, Part.WORDLESS)]
        group[spans[~is_segment].meets(words.middles()) & ~speech.meets(words.middles())] = DROPPED
    return Placement(
        np.where(is_segment, np.cumsum(is_segment) - 1, -1), group, np.zeros(len(spans), dtype=np.bool_)
    )


def place(reference: Rows, heard: Rows) -> Placement:
    """Give words to the segment that holds their midpoint, and cues to the run of segments that they span."""
    spans, texts = reference.spans(), heard.spans()
    is_cue = ~heard.are(Part.WORD)
    is_member = _takes_words(reference, spans)
    slots, slot_of_member = _merge_overlaps(spans[is_member])
    unscored = spans[reference.are(Part.IGNORED, Part.UNTRANSCRIBED, Part.OUTSIDE)]

    slot_of_text = _find_slots(slots, unscored, texts, is_cue)
    is_placed_cue = is_cue & (slot_of_text >= 0)
    cues = texts[is_placed_cue]
    first, last = slots.reach(cues.grown(TOLERANCE_SECONDS))
    slot_of_text[is_placed_cue] = first
    group_of_slot = _link(first, last, len(slots))

    is_unsafe = _has_several_voices(slot_of_member, reference.column("voice")[is_member], len(slots))
    is_unsafe |= spans[reference.are(Part.IGNORED, Part.UNTRANSCRIBED)].meets(slots.shrunk(TOUCH_SECONDS))
    is_unsafe |= _borders_unscored_speech(slots, unscored, cues)

    group_of_segment = np.full(len(spans), -1)
    group_of_segment[is_member] = group_of_slot[slot_of_member]
    is_overlapped = np.zeros(len(spans), dtype=np.bool_)
    is_overlapped[is_member] = is_unsafe[slot_of_member]
    is_placed = slot_of_text >= 0
    slot_of_text[is_placed] = group_of_slot[slot_of_text[is_placed]]
    return Placement(group_of_segment, slot_of_text, is_overlapped)


def find_overlaps(reference: Rows) -> Flags:
    """Mark the segments of speech that overlap another person's."""
    is_speech = reference.are(Part.SPEECH)
    slots, slot_of_member = _merge_overlaps(reference.spans()[is_speech])
    is_mixed = _has_several_voices(slot_of_member, reference.column("voice")[is_speech], len(slots))
    return is_mixed[slot_of_member]


def _takes_words(reference: Rows, spans: Spans) -> Flags:
    """A laugh during someone else's turn takes none of their words, and does not spoil the turn."""
    has_words = reference.are(Part.SPEECH, Part.UNREADABLE)
    cores = spans[has_words].shrunk(TOUCH_SECONDS)
    cores = cores[np.argsort(instants(cores.track, cores.start))]
    is_covered = cores.meets(spans) | spans[has_words].meets(spans.shrunk(TOUCH_SECONDS))
    return has_words | (reference.are(Part.WORDLESS) & ~is_covered)


def _merge_overlaps(segments: Spans) -> tuple[Spans, Indices]:
    """Merge segments that overlap into slots, which at most touch, and give each segment's slot."""
    reached = np.maximum.accumulate(instants(segments.track, segments.end)).imag
    allowance = np.minimum(TOUCH_SECONDS, segments.seconds / 2)
    is_first = changes(segments.track)
    is_first[1:] |= reached[:-1] - segments.start[1:] <= np.minimum(allowance[1:], allowance[:-1]) + 1e-9
    slots = Spans(segments.track[is_first], segments.start[is_first], reached[np.roll(is_first, -1)])
    return slots, np.cumsum(is_first) - 1


def _has_several_voices(slot_of_member: Indices, voice: Indices, slot_count: int) -> Flags:
    is_new_voice = changes(voice) & ~changes(slot_of_member)
    return np.bincount(slot_of_member[is_new_voice], minlength=slot_count) > 0


def _find_slots(slots: Spans, unscored: Spans, texts: Spans, is_cue: Flags) -> Indices:
    """Give each text the slot nearest to its midpoint, if it is near enough and not in unscored speech."""
    middles = texts.middles()
    if not len(slots):
        return np.where(unscored.meets(middles), DROPPED, UNATTRIBUTED)
    borders = np.where(changes(slots.track), -FOREVER, (np.roll(slots.end, 1) + slots.start) / 2)
    slot = np.searchsorted(instants(slots.track, borders), instants(texts.track, middles.start), "right") - 1
    distance = np.maximum(slots.start[slot] - middles.start, middles.start - slots.end[slot])
    distance[slots.track[slot] != texts.track] = FOREVER
    distance[is_cue] *= ~slots.meets(texts[is_cue].shrunk(TOUCH_SECONDS))
    outside = np.flatnonzero(distance > 0)
    slot[outside[distance[outside] > TOLERANCE_SECONDS]] = UNATTRIBUTED
    slot[outside[unscored.meets(middles[outside])]] = DROPPED
    return slot


def _link(first: Indices, last: Indices, slot_count: int) -> Indices:
    """Number the runs of slots that cues tie together."""
    ties = np.bincount(first + 1, minlength=slot_count + 1) - np.bincount(last + 1, minlength=slot_count + 1)
    return np.cumsum(np.cumsum(ties)[:slot_count] == 0) - 1


def _borders_unscored_speech(slots: Spans, unscored: Spans, cues: Spans) -> Flags:
    """Mark the slots that would be charged for the words of a cue that runs into an unscored stretch."""
    cores = unscored[unscored.seconds > TOUCH_SECONDS].shrunk(TOUCH_SECONDS)
    cores = cores[cues.meets(cores)]
    cores = cores[np.argsort(instants(cores.track, cores.start))]
    is_first = changes(slots.track)
    surroundings = Spans(
        slots.track,
        np.where(is_first, -FOREVER, np.roll(slots.end, 1)),
        np.where(np.roll(is_first, -1), FOREVER, np.roll(slots.start, -1)),
    )
    return cores.meets(surroundings) & cues[cores.meets(cues)].meets(slots.shrunk(TOUCH_SECONDS))

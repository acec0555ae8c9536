"""The record that every reader yields, for references, hypotheses and metadata alike."""

from enum import StrEnum

import pyarrow as pa

GENDERS = ("female", "male", "non_binary", "other", "unknown")
ROLES = ("anchor", "punctual", "other")


class Kind(StrEnum):
    """What a record stands for. A null kind is `SPEECH` in a reference and `UTTERANCE` in a hypothesis."""

    SPEECH = "speech"  # One person's turn or utterance.
    GAP = "gap"  # Annotated as nobody's speech, such as `inter_segment_gap` or a jingle.
    IGNORED = "ignored"  # Not scored, and neither are the hypothesis words that fall inside it.
    REGION = "region"  # A UEM's scored region.
    UTTERANCE = "utterance"  # The recognised text for one `id`, or for a whole `episode`.
    CUE = "cue"  # Recognised words with one shared time span: a subtitle, a Whisper segment.
    WORD = "word"  # One timed word, or one whole alternation.


class SpeakerScope(StrEnum):
    """How far a speaker label reaches. With a null scope the label stands as given."""

    EPISODE = "episode"  # The file says that the label is local.
    NAMED = "named"  # From an annotation file: names are global, and placeholders are local.


# A batch holds `line` and whichever other columns its file has; any further column is text.
# Blank cells are null, except in `reference` and `hypothesis`, where "" means that nothing was said.
RECORD = pa.schema(
    {
        "line": pa.int32(),
        "kind": pa.string(),
        "id": pa.string(),
        "split": pa.string(),
        "corpus": pa.string(),
        "show": pa.string(),
        "episode": pa.string(),
        "channel": pa.string(),
        "speaker": pa.string(),
        "speaker_scope": pa.string(),
        "gender": pa.string(),
        "start": pa.float64(),
        "end": pa.float64(),
        "duration": pa.float64(),
        "reference": pa.string(),
        "hypothesis": pa.string(),
        # The text is in NIST notation, where `(uh)`, `{ a / b }` and `@` are markup and not words.
        "has_markup": pa.bool_(),
        "words": pa.int64(),
        "errors": pa.int64(),
        "role": pa.string(),
        "speech_type": pa.string(),
        "medium": pa.string(),
        "date": pa.date32(),
        "audio": pa.string(),
        "status": pa.string(),
    }
)

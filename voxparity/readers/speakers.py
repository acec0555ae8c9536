"""What an annotation file's speaker labels and an utterance's id say about who is speaking."""

import re
from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.findings import Finding
from voxparity.readers.arrays import NULL, Indices, matches
from voxparity.readers.inputs import InputFile
from voxparity.records import SpeakerScope

LIBRISPEECH_ID = r"^\d{2,4}-\d+-\d{4}$"
_NUMBERED_UTTERANCE = r"^(u|utt|utterance|seg|segment|id|clip|sample|audio|file|turn|line|test)[-_]"

# Labels that tell one file's voices apart and name nobody. Numbered ones, such as spk1, are judged later.
_LOCAL = re.compile(
    r"[a-z]|\d\d?|(doctor|patient|interviewer|interviewee|host|guest|agent|customer|caller|client|teacher"
    r"|student|child|mother|father|chi|mot|inv|narrator|speaker|sp|spk|locuteur|médecin|enquêteur|enquêtrice"
    r"|enquêtée?|invitée?|animateur|animatrice|journaliste|observateur|left|right)[ _]?\d*",
    re.IGNORECASE,
)


def scope_of(label: str | None) -> str:
    is_local = label is not None and _LOCAL.fullmatch(label.strip())
    return (SpeakerScope.EPISODE if is_local else SpeakerScope.NAMED).value


def speakers_from_ids(ids: pa.Array, lines: Indices, file: InputFile, findings: list[Finding]) -> pa.Array:
    """NIST's convention, where it leaves no doubt: `f_01-3` and `f01_3`, but not `f_01_3`."""
    has_hyphen = matches(ids, "^[^-]+-[^-]+$")
    is_clear = has_hyphen | matches(ids, "^[^-_]+_[^-_]+$") | matches(ids, LIBRISPEECH_ID)
    if (is_doubtful := ~is_clear & matches(ids, "[-_]")).any():
        row = int(is_doubtful.argmax())
        message = "Ids do not show where the speaker's part ends; say so under `patterns`, or join on `id`."
        findings.append(
            file.finding(
                "warning", "speaker_unclear", message, is_doubtful.sum(), lines[row], ids[row].as_py()
            )
        )
    is_clear &= ~matches(ids, _NUMBERED_UTTERANCE)
    if is_clear.any():
        message = "Speakers were read from the start of the ids, as sclite does; `patterns` overrides that."
        findings.append(file.finding("info", "speaker_from_id", message, is_clear.sum()))
    before_hyphen = _before(ids, "-")
    speakers = pc.if_else(has_hyphen, before_hyphen, _before(before_hyphen, "_"))
    return pc.if_else(is_clear, speakers, NULL)


def with_librispeech_readers(batches: Iterable[pa.Table], file: InputFile) -> Iterator[pa.Table]:
    """Bare ids and texts get a speaker and an episode where the ids are `reader-chapter-utterance`."""
    is_librispeech = None
    for batch in batches:
        if is_librispeech is None and len(batch):
            is_bare = batch.column_names == ["line", "id", "reference"] and not file.source.patterns
            is_librispeech = is_bare and re.match(LIBRISPEECH_ID, batch["id"][0].as_py() or "") is not None
        if is_librispeech:
            ids = batch["id"].combine_chunks()
            ids = pc.if_else(matches(ids, LIBRISPEECH_ID), ids, NULL)
            batch = batch.append_column("speaker", _before(ids, "-"))
            batch = batch.append_column("episode", pc.utf8_slice_codeunits(ids, 0, -5))
        yield batch


def _before(ids: pa.Array, separator: str) -> pa.Array:
    return pc.list_element(pc.split_pattern(ids, separator, max_splits=1), 0)

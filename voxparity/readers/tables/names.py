"""Which of a table's columns are ours, from common names and the `columns` setting."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from voxparity.errors import InputError
from voxparity.readers.cells.conversion import TIMES
from voxparity.readers.inputs import InputFile, quoted
from voxparity.records import RECORD
from voxparity.slugs import slug

# Our name wins, then the earliest here. Case, accents and punctuation are ignored.
ALIASES = {
    "id": "utterance_id utt_id utt uttid segment_id turn_id id_turn clip_id audio_id sample_id file_id identifiant",
    "split": "",
    "corpus": "dataset",
    "show": "show_id id_show show_name emission programme program",
    "episode": "episode_id id_episode recording_id recording session_id",
    "channel": "",
    "speaker": "speaker_id client_id spk_id spk spkr id_speaker speaker_name spk_name locuteur",
    "gender": "sex sexe speaker_gender speaker_sex spk_gender genre",
    "start": "start_time begin begin_time onset debut offset",
    "end": "end_time stop stop_time fin",
    "duration": "dur duree",
    "reference": "ref text sentence transcript transcription trans ground_truth reference_text ref_text texte",
    "hypothesis": "hyp prediction pred pred_text predicted_text hypothesis_text hyp_text hypothese",
    "words": "word_count n_words num_words wc mots",
    "errors": "error_count n_errors num_errors mistakes erreurs",
    "role": "",
    "speech_type": "",
    "medium": "",
    "date": "air_date broadcast_date",
    "audio": "audio_filepath audio_path audio_file wav_filename wav wav_path path file_path file_name file clip",
    "status": "",
}
_SECONDS_PER_UNIT = {
    **dict.fromkeys(("s", "sec", "secs", "seconds", "secondes"), 1.0),
    **dict.fromkeys(("ms", "msec", "milliseconds"), 0.001),
    **dict.fromkeys(("min", "minutes"), 60.0),
}
_UNIT = re.compile(rf"(.+?)_(?:in_|en_)?({'|'.join(_SECONDS_PER_UNIT)})")
_MEANINGS = {
    alias.replace("_", ""): (ours, rank)
    for ours, aliases in ALIASES.items()
    for rank, alias in enumerate([ours, *aliases.split()])
}
_MAX_HEADING = 100
_HYPOTHESIS_COLUMNS = {"id", "split", "corpus", "episode", "channel", "audio", "status", "hypothesis", *TIMES}


class UnknownTableError(InputError):
    """Nothing in the table has a name that we know."""


@dataclass(frozen=True)
class Naming:
    positions: dict[str, int]  # A record's column, ours or further, then its place in the header.
    units: dict[str, float]  # A time column, then the seconds in one of its units.


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> tuple[str, int] | None:
    """Our name for a heading, and its rank among the names for that column."""
    name = slug(heading)
    if found := _MEANINGS.get(name.replace("_", "")):
        return found
    if name.startswith("pred_text_"):
        return "hypothesis", len(_MEANINGS)
    parts = _UNIT.fullmatch(name)
    found = _MEANINGS.get(parts[1].replace("_", "")) if parts else None
    return found if found and found[0] in TIMES else None


def with_unit(heading: str, unit: str) -> str:
    """Join a time column's heading to what a row of units says below it."""
    joined = f"{heading} {unit}"
    return joined if slug(unit) in _SECONDS_PER_UNIT and meaning_of(joined) else heading


def our_name(heading: str, file: InputFile) -> str | None:
    """What a heading stands for if no other heading outranks it."""
    for ours, theirs in file.source.columns.items():
        if theirs and slug(theirs) == slug(heading):
            return slug(ours)
    return found[0] if (found := meaning_of(heading)) else None


def count_known(row: list[str], file: InputFile) -> int:
    return sum(our_name(cell, file) is not None for cell in row if len(cell) <= _MAX_HEADING)


def name_columns(header: list[str], file: InputFile, line: int | None) -> Naming:
    positions = _mapped_positions(header, file, line)
    # A column that is translated into another, as shows into speech types, also keeps its own meaning.
    taken = {position for ours, position in positions.items() if ours not in file.source.values}
    settled = {slug(ours) for ours in file.source.columns} & ALIASES.keys()
    settled -= {slug(ours) for ours, theirs in file.source.columns.items() if theirs} - positions.keys()
    candidates: dict[str, list[tuple[int, int]]] = {}
    for position, heading in enumerate(header):
        if position not in taken and (found := meaning_of(heading)) and found[0] not in settled:
            candidates.setdefault(found[0], []).append((found[1], position))
    if file.purpose == "hypothesis":
        _take_text_as_hypothesis(candidates, positions)
    for ours, ranked in candidates.items():
        positions[ours] = _best(ours, sorted(ranked), header, file, line)
    names = [slug(heading) for heading in header]
    if "onset" in names and "offset" in names and "end" not in positions:
        positions["end"] = names.index("offset")
    if not positions and not (header and file.source.patterns):
        cause = (
            f"No column has a known name, such as id, speaker, gender or text; there are {listing(header)}"
        )
        remedy = "Give one row for each utterance, and map its names with `columns`"
        raise UnknownTableError(cause, remedy, file.path, line)
    if file.purpose == "hypothesis":
        positions = {name: position for name, position in positions.items() if name in _HYPOTHESIS_COLUMNS}
    else:
        positions |= _further_positions(header, positions)
    return Naming(
        positions, {name: _unit(header[positions[name]], file) for name in TIMES if name in positions}
    )


def listing(header: list[str]) -> str:
    return ", ".join(quoted(heading) for heading in header[:30] if heading) or "none"


def _mapped_positions(header: list[str], file: InputFile, line: int | None) -> dict[str, int]:
    positions = {}
    for ours, theirs in file.source.columns.items():
        _check_our_name(ours, file)
        if not theirs:
            continue
        found = [position for position, heading in enumerate(header) if heading.strip() == theirs] or [
            position for position, heading in enumerate(header) if slug(heading) == slug(theirs)
        ]
        if len(found) > 1:
            raise file.error(f"Several columns are named {quoted(theirs)}", "Rename all but one", line)
        if found:
            positions[slug(ours)] = found[0]
        # A study-wide mapping describes the corpus: hypotheses and metadata need not have its columns.
        elif file.purpose == "reference" and ours != "hypothesis":
            cause = f"There is no column {quoted(theirs)} to read `{ours}` from; there are {listing(header)}"
            raise file.error(cause, "Correct the name under `columns`", line)
    return positions


def _check_our_name(name: str, file: InputFile) -> None:
    """Any new name makes a further column, so a slip would otherwise go unnoticed."""
    if slug(name) not in ALIASES and not slug(name).endswith("_name"):
        found = meaning_of(name) or get_close_matches(slug(name), ALIASES, n=1, cutoff=0.85)
        if found:
            remedy = f"Write our name first and the file's second: `columns: {{{found[0]}: NAME}}`"
            raise file.error(f"`columns` names `{name}`, where `{found[0]}` seems to be meant", remedy)


def _take_text_as_hypothesis(candidates: dict[str, list[tuple[int, int]]], mapped: dict[str, int]) -> None:
    # `reference` and `ref` rank first, and are never what a recogniser wrote.
    texts = [(rank, position) for rank, position in candidates.pop("reference", []) if rank > 1]
    if texts and "hypothesis" not in candidates and "hypothesis" not in mapped:
        candidates["hypothesis"] = texts


def _best(
    ours: str, ranked: list[tuple[int, int]], header: list[str], file: InputFile, line: int | None
) -> int:
    (rank, position), *others = ranked
    is_rivalled = ours in ("reference", "hypothesis") and rank > 0
    if others and (is_rivalled or others[0][0] == rank):
        rivals = listing([header[place] for _, place in ranked])
        remedy = f"Name the right one with `columns: {{{ours}: NAME}}`, or rename the others"
        raise file.error(f"Several columns could hold `{ours}`: {rivals}", remedy, line)
    return position


def _further_positions(header: list[str], ours: dict[str, int]) -> dict[str, int]:
    further: dict[str, int] = {}
    seen: Counter[str] = Counter()
    for position, heading in enumerate(header):
        name = slug(heading)
        if name and position not in ours.values():
            name = f"file_{name}" if name in RECORD.names or name in ours else name
            seen[name] += 1
            further[name if seen[name] == 1 else f"{name}_{seen[name]}"] = position
    return further


def _unit(heading: str, file: InputFile) -> float:
    parts = _UNIT.fullmatch(slug(heading))
    return _SECONDS_PER_UNIT[parts[2] if parts else file.source.time_unit or "seconds"]

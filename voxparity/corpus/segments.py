"""Builds `segments`, one row for each stretch of the corpus, from the records that were read."""

from voxparity.corpus.copies import drop_copies
from voxparity.corpus.inputs import CorpusFile, Inputs
from voxparity.corpus.metadata import LABELS, MEASURES, join_metadata, refuse_shared_placeholders
from voxparity.corpus.regions import clip_to_regions
from voxparity.corpus.speakers import join_speakers, report_local_speakers
from voxparity.database import Database, fetch_value, identifier, put_rows
from voxparity.findings import Finding, findings_by_file
from voxparity.readers import FORMAT_PREFERENCE, InputFile
from voxparity.readers.inputs import unwrapped
from voxparity.study.people import PeopleSettings

FILE_COLUMNS = {
    "part": "integer",
    "file": "varchar",
    "stem": "varchar",
    "format_rank": "varchar",
    "source": "varchar",
    "is_training": "boolean",
    "folder": "varchar",
    "derived": "varchar[]",
}

# Labels that say that the speaker is not known, and so are nobody's id.
NOBODY_KNOWN = ("unknown", "unk", "inconnu", "inconnue", "na", "n/a", "<na>", "nan", "?", "-")

STATED = f"""
create or replace temp view stated as
select
    records.* replace (
        coalesce(kind, 'speech') as kind,
        if(is_training, 'train', coalesce(split, 'eval')) as split,
        coalesce(corpus, folder) as corpus,
        if(lower(speaker) in {NOBODY_KNOWN}, null, speaker) as speaker
    ),
    file, stem, format_rank, is_training, folder,
    -- What a reader or a default supplied, so that metadata can override it without contradicting the file.
    derived || if(records.split is null and not is_training, ['split'], [])
        || if(records.corpus is null, ['corpus'], []) as derived
from records join corpus_files using (part)
"""

# Given counts stand in for text only where there is none to score.
IS_COUNTED = """(corpus.errors is not null and (
    coalesce(corpus.reference, '') = '' or corpus.hypothesis is null and corpus.words is not null
))"""

SEGMENTS = """
select
    corpus.position as segment, corpus.file, corpus.line,
    if(corpus.kind = 'speech' and not speakers.is_person, 'ignored', corpus.kind) as kind,
    corpus.id, corpus.split, corpus.corpus, coalesce(corpus.show_name, corpus.show) as "show",
    corpus.episode, corpus.channel,
    if(corpus.part in {files_without_speakers}, null, coalesce(speakers.speaker, corpus.speaker)) as speaker,
    coalesce(nullif(corpus.gender, 'unknown'), speakers.only_gender, 'unknown') as gender,
    corpus.start,
    coalesce(corpus."end", corpus.start + corpus.duration) as "end",
    coalesce(corpus."end" - corpus.start, corpus.duration) as duration,
    corpus.duration as stated_duration,
    corpus.reference is not null and not ({is_counted} and corpus.reference = '') as has_reference,
    corpus.words, if({is_counted}, corpus.errors, null) as errors,
    corpus.role, corpus.speech_type, corpus.medium, corpus.date,
    coalesce(corpus.year, year(corpus.date)::varchar) as "year", corpus.audio, corpus.status,
    coalesce(speakers.has_two_genders, false) as has_two_genders,
    coalesce(speakers.is_placeholder, false) as is_placeholder
    {further}
from {joined}
where corpus.kind <> 'region'
"""

LONE_EPISODES = """
select list(split) from (
    select split from segments group by split having count("show") = 0 and min(episode) = max(episode)
)
"""

# A column of segments, and the input columns that can fill it.
OPTIONAL_COLUMNS = {
    name: {name}
    for name in (*LABELS, *MEASURES, "id", "channel", "status", "audio")
    if name not in ("split", "gender")
} | {
    "show": {"show", "show_name", "episode"},
    "year": {"year", "date"},
    "end": {"end", "duration"},
    "duration": {"end", "duration"},
    "stated_duration": {"duration"},
}


def build_segments(
    db: Database,
    inputs: Inputs,
    settings: PeopleSettings,
    further: list[str],
    seen: set[str],
    findings: list[Finding],
) -> None:
    """Needs the views `records` and `metadata`. `further` are their extra columns, and `seen` all that a file had."""
    put_rows(db, "corpus_files", FILE_COLUMNS, [_describe(*entry) for entry in enumerate(inputs.corpus)])
    db.execute(STATED)
    has_several_formats = len(
        {(entry.is_training, _format_rank(entry.file)) for entry in inputs.corpus}
    ) > len({entry.is_training for entry in inputs.corpus})
    corpus = drop_copies(db, further, findings) if has_several_formats else "stated"
    if inputs.meta:
        corpus = join_metadata(db, corpus, [str(file.path) for file in inputs.meta], further, findings)
        # The metadata may put a row in another split, but never takes it out of the training set.
        corpus = f"(select * replace (if(is_training, 'train', split) as split) from {corpus})"
    query = SEGMENTS.format(
        is_counted=IS_COUNTED,
        files_without_speakers=_files_without_speakers(db, corpus),
        further="".join(f", corpus.{identifier(column)}" for column in further),
        joined=join_speakers(db, corpus, settings),
    )
    _store(db, query, seen | {"corpus" for entry in inputs.corpus if entry.corpus})
    if inputs.meta:
        refuse_shared_placeholders(db)
    for column in seen & {"show", "medium", *further}:
        _unify_case(db, identifier(column))
    if splits := fetch_value(db, LONE_EPISODES):
        db.execute('update segment_rows set "show" = episode where list_contains(?, split)', [splits])
    _report_unspoken(db, findings)
    if any(entry.is_training for entry in inputs.corpus):
        _report_other_splits(db, findings)
    findings.extend(report_local_speakers(db))
    clip_to_regions(db, findings)


def _store(db: Database, query: str, seen: set[str]) -> None:
    """Columns that no file has would cost as much memory as full ones, so only the view has them."""
    relation = db.sql(query)
    stored, shown = [], []
    for name, kind in zip(relation.columns, relation.types, strict=True):
        is_absent = name in OPTIONAL_COLUMNS and not OPTIONAL_COLUMNS[name] & seen
        stored += [] if is_absent else [identifier(name)]
        shown.append(f"null::{kind} as {identifier(name)}" if is_absent else identifier(name))
    db.execute(f"create or replace table segment_rows as select {', '.join(stored)} from ({query})")
    db.execute(f"create or replace view segments as select {', '.join(shown)} from segment_rows")


def _unify_case(db: Database, column: str) -> None:
    """`TV` and `tv` are one group, under whichever spelling is the more frequent."""
    db.execute(
        f"""update segment_rows set {column} = usual from (
            select {column} as written,
                first(written) over (partition by lower(written) order by count(*) desc, written) as usual
            from segment_rows group by written qualify written <> usual
        ) where {column} = written"""
    )


def _describe(part: int, entry: CorpusFile) -> dict[str, object]:
    file = entry.file
    takes_speaker_from_id = file.format == "trn"
    return {
        "part": part,
        "file": str(file.path),
        "stem": unwrapped(file.path).stem,
        "format_rank": _format_rank(file),
        "source": file.source.path,
        "is_training": entry.is_training,
        "folder": entry.corpus,
        "derived": ["speaker"] * takes_speaker_from_id,
    }


def _format_rank(file: InputFile) -> str:
    """Sorts the richer format first, and tells a .csv from a .tsv."""
    return f"{(*FORMAT_PREFERENCE, file.format).index(file.format):02}{unwrapped(file.path).suffix.lower()}"


def _files_without_speakers(db: Database, corpus: str) -> str:
    """A file whose speaker labels all repeat the utterance's id, as Kaldi allows, does not know its speakers."""
    query = f"select list(part) from (select part from {corpus} group by part having bool_and(speaker = id))"
    return f"({', '.join(map(str, fetch_value(db, query) or [-1]))})"


def _report_unspoken(db: Database, findings: list[Finding]) -> None:
    message = "Rows that are marked as nobody's speech, as not to be scored or as `not_people` are set aside."
    findings += findings_by_file(db, "info", "not_speech", message, "segments where kind <> 'speech'")


def _report_other_splits(db: Database, findings: list[Finding]) -> None:
    message = (
        "Rows of a training source state another split, and are counted as training all the same. "
        "Give the file as a reference to keep its splits."
    )
    rows = "records join corpus_files using (part) where is_training and split <> 'train'"
    findings += findings_by_file(db, "warning", "split_overridden", message, rows)

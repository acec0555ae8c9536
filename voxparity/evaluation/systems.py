"""Finds a study's systems and scores one of them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa

from voxparity.attribution import attribute
from voxparity.corpus.loading import Reader, load_hypotheses
from voxparity.database import Database, fetch_rows, fetch_value
from voxparity.errors import InputError
from voxparity.findings import Finding, findings_by_file
from voxparity.readers import InputFile, read
from voxparity.scoring import SegmentError, count_errors
from voxparity.study.scoring import ScoringSettings
from voxparity.tasks import BatchMapper, map_in_threads
from voxparity.text import resolve_normalization
from voxparity.validation.rule import place_of

INLINE_SYSTEM = "hypothesis"
GIVEN_SYSTEM = "counts"
LANGUAGE_SAMPLE_TURNS = 500

GIVEN_COUNTS = """
select
    segment,
    case
        when lower(status) = 'unreadable' then 'unreadable' when errors is null then 'not_covered' else 'scored'
    end as outcome,
    if(errors is null, null, words) as words, null::integer as substitutions, null::integer as deletions,
    null::integer as insertions, errors, null::varchar as hypothesis,
    false as hypothesis_has_markup, false as hypothesis_is_normalized
from segments where kind = 'speech' and split <> 'train'
"""


def inline_systems(db: Database, other_systems: list[str]) -> list[str]:
    """The systems that the references hold themselves, as text or as counts."""
    scored = "(from segments where kind = 'speech' and split <> 'train')"
    queries = {
        INLINE_SYSTEM: f"from texts join {scored} using (segment) where has_reference and hypothesis is not null",
        GIVEN_SYSTEM: f"from {scored} where errors is not null",
    }
    names = [name for name, query in queries.items() if fetch_value(db, f"select exists ({query})")]
    for name in set(names) & set(other_systems):
        raise InputError(
            f"the references hold a system named {name} already", "Name yours, as in `--hyp NAME=PATH`"
        )
    return names


def resolve_scoring(db: Database, study: ScoringSettings) -> ScoringSettings:
    """The scoring settings alone, with `auto` decided from a sample that no ordering changes."""
    settings = {name: getattr(study, name) for name in ScoringSettings.model_fields}
    if study.normalize == "auto" and study.alignment == "sclite":
        settings["normalize"] = "none"
    elif study.normalize == "auto":
        sample = db.execute(
            f"""select reference from texts
            where reference <> '' and segment in (select segment from segments where split <> 'train')
            order by hash(reference) limit {LANGUAGE_SAMPLE_TURNS}"""
        ).fetchall()
        settings["normalize"] = resolve_normalization([text for (text,) in sample])
    return ScoringSettings.model_construct(**settings)


def score_system(
    db: Database,
    system: str,
    files: list[InputFile] | None,
    settings: ScoringSettings,
    findings: list[Finding],
    *,
    reader: Reader = read,
    mapper: BatchMapper = map_in_threads,
    spill: Path | None = None,
) -> Iterator[pa.Table]:
    """Batches of counts, with a row for each turn outside the training set. Leave `db` alone meanwhile."""
    if files is None and system == GIVEN_SYSTEM:
        findings += _describe_given_counts(db), *_describe_uncounted(db)
        yield db.sql(GIVEN_COUNTS).to_arrow_table()
        return
    hypotheses = None if files is None else load_hypotheses(db, files, findings, reader, spill)
    pairs = attribute(db, system, hypotheses, [str(file.path) for file in files or ()], settings, findings)
    try:
        yield from mapper(partial(count_errors, settings=settings), pairs)
    except SegmentError as error:
        place = place_of(db, error.segment)
        raise InputError(f"{error.cause} (scoring the system {system})", error.remedy, **place) from error


def _describe_given_counts(db: Database) -> Finding:
    [rows] = fetch_rows(
        db,
        "select count(*) as given, count(id) + count(start) as named from segments where errors is not null",
    )
    if rows["named"]:
        return Finding("info", "given_counts", "Word and error counts are taken as given.", rows["given"])
    message = (
        "The evaluation rows are counts with no id or time, so their figures on turns are figures on rows."
    )
    return Finding("warning", "given_counts", message, rows["given"])


def _describe_uncounted(db: Database) -> list[Finding]:
    message = f"Rows with no `errors`, or with unreadable audio, are left out for system {GIVEN_SYSTEM}."
    rows = f"({GIVEN_COUNTS}) join segments using (segment) where outcome <> 'scored'"
    return findings_by_file(db, "warning", "not_covered", message, rows)

"""Pairs every segment of speech with what one system heard in it."""

from collections.abc import Iterator

import pyarrow as pa

from voxparity.attribution.coverage import find_coverage, report_unmatched
from voxparity.attribution.ids import define_heard, join_by_id, refuse_repeats
from voxparity.attribution.recordings import join_by_recording
from voxparity.attribution.tally import Tally
from voxparity.attribution.timed import pair_by_time
from voxparity.database import Database, fetch_rows, identifier
from voxparity.findings import Finding
from voxparity.study.scoring import ScoringSettings

BATCH_ROWS = 20_000
BATCH_BYTES = 2_500_000
WORK_TABLES = ("id_matches", "heard_sources", "track_members", "resolved_names", "covered_files")


def attribute(
    db: Database,
    system: str,
    hypotheses: str | None,
    files: list[str],
    settings: ScoringSettings,
    findings: list[Finding],
) -> Iterator[pa.Table]:
    """Yield a row for each segment of speech outside the training split, and for words outside them all.

    `hypotheses` names a relation, or is None for the reference's own column. `db` is busy, and `findings`
    incomplete, until the last batch has been taken.

    Consecutive rows that share a `passage` are aligned as one text. A row that is left out keeps its
    reference there, so that its words are not charged to its neighbours; only `outcome` says what is scored.
    """
    db.execute(
        "create or replace temp view eval_segments as from segments where split is distinct from 'train'"
    )
    tally = Tally()
    if hypotheses is None:
        batches = _pair_inline(db)
    else:
        batches = _pair_joined(db, system, hypotheses, files, settings.alignment == "sclite", tally, findings)
    for batch in batches:
        tally.count_outcomes(batch)
        yield batch
    findings.extend(tally.describe(db, system))
    for table in WORK_TABLES:
        db.execute(f"drop table if exists temp.{table}")


def _pair_inline(db: Database) -> Iterator[pa.Table]:
    db.execute("""
        create or replace temp table covered_files as
        select distinct file, split from eval_segments join texts using (segment) where hypothesis is not null
    """)
    yield from _pair_directly(
        db,
        """select segment, reference, has_markup, hypothesis, has_markup as hypothesis_has_markup,
            false as is_unreadable, false as is_shared
        from texts""",
    )


def _pair_joined(
    db: Database,
    system: str,
    hypotheses: str,
    files: list[str],
    is_sclite: bool,
    tally: Tally,
    findings: list[Finding],
) -> Iterator[pa.Table]:
    define_heard(db, system, identifier(hypotheses), findings)
    sizes = fetch_rows(
        db, "select file, count(*) as row_count, count(id) as id_count from heard group by file order by file"
    )
    join_by_id(db, has_ids=any(size["id_count"] for size in sizes), folds_case=is_sclite)
    join_by_recording(db, sum(size["row_count"] for size in sizes), folds_case=is_sclite)
    refuse_repeats(db)
    report_unmatched(db, system, {size["file"]: size["row_count"] for size in sizes}, findings)
    find_coverage(
        db,
        set(files)
        - {file for (file,) in db.execute(f"select distinct file from {identifier(hypotheses)}").fetchall()},
    )

    has_matches = bool(fetch_rows(db, "from id_matches limit 1"))
    yield from _pair_directly(
        db,
        f"""select segment, reference, texts.has_markup, matched.hypothesis,
            matched.has_markup as hypothesis_has_markup,
            lower(status) = 'unreadable' as is_unreadable, is_shared
        from texts
        anti join track_members using (segment)
        left join (
            select * from heard join id_matches using (position) where {has_matches}
        ) as matched using (segment)""",
    )
    yield from pair_by_time(db, is_sclite, tally)


def _pair_directly(db: Database, paired: str) -> Iterator[pa.Table]:
    """Give an outcome to the segments that have one hypothesis of their own, or none."""
    query = f"""
        with judged as (
            select paired.*, case
                when not s.has_reference then 'no_reference'
                when covered.is_covered is null then 'not_covered'
                when is_unreadable or lower(s.status) = 'unreadable' then 'unreadable'
                when is_shared then 'overlap'
                when not regexp_matches(coalesce(paired.hypothesis, ''), '\\S') and paired.reference <> ''
                    then 'missing'
                else 'scored'
            end as outcome
            from ({paired}) as paired
            join eval_segments as s using (segment)
            left join (select *, true as is_covered from covered_files) as covered
                on s.file is not distinct from covered.file and s.split is not distinct from covered.split
            where s.kind = 'speech'
        )
        select segment, outcome,
            if(outcome in ('scored', 'missing'), reference, null) as reference,
            if(outcome in ('scored', 'missing'), coalesce(hypothesis, ''), null) as hypothesis,
            has_markup, coalesce(hypothesis_has_markup, false) as hypothesis_has_markup,
            null::bigint as passage
        from judged
    """
    for batch in db.sql(query).to_arrow_reader(BATCH_ROWS):
        rows = max(1, min(BATCH_ROWS, batch.num_rows * BATCH_BYTES // max(batch.nbytes, 1)))
        for offset in range(0, batch.num_rows, rows):
            yield pa.Table.from_batches([batch.slice(offset, rows)])

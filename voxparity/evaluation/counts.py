"""Gathers every system's counts, and states WER with its coverage."""

from voxparity.database import Database, fetch_value, literal, put_rows
from voxparity.findings import Finding

NO_COUNTS = """(select null::bigint as segment, null::varchar as outcome, null::integer as words,
    null::integer as substitutions, null::integer as deletions, null::integer as insertions,
    null::integer as errors, null::varchar as hypothesis, false as hypothesis_has_markup,
    false as hypothesis_is_normalized where false)"""

# Audio that one system could not read is left out for all of them, so that they are scored on the same speech.
WITHOUT_UNREADABLE = """
select * replace (
    if(outcome in ('scored', 'missing') and segment in (from unreadable), 'unreadable', outcome) as outcome
) from ({counts})
"""

GROUP_WER = """
create or replace table group_wer as
with outcomes as (
    select counts.*, split, gender, speaker, kind, outcome in ('scored', 'missing') as is_scored
    from counts join segments using (segment)
),
by_speaker as (
    select
        "system", split, gender, speaker,
        count_if(kind = 'speech') as turns,
        count_if(kind = 'speech' and is_scored) as scored_turns,
        count_if(kind = 'speech' and outcome = 'missing') as missing_turns,
        sum(columns('^(words|substitutions|deletions|insertions|errors)$')) filter (is_scored)
    from outcomes group by all
),
by_gender as (
    select
        "system", split, coalesce(gender, 'all') as gender,
        nullif(count(speaker) filter (scored_turns > 0), 0) as speakers,
        sum(columns('^(.*turns|words|substitutions|deletions|insertions|errors)$'))::bigint
    from by_speaker group by grouping sets (("system", split, gender), ("system", split))
)
select
    "system", split, gender, speakers, turns, scored_turns, missing_turns,
    (scored_turns - missing_turns) / nullif(turns, 0) as coverage,
    coalesce(words, 0) as words, substitutions, deletions, insertions, coalesce(errors, 0) as errors,
    errors / nullif(words, 0) as wer
from by_gender order by "system", split, gender
"""


def gather_counts(db: Database, relations: dict[str, str]) -> list[Finding]:
    """Create `systems`, `counts` and `group_wer` from each system's relation of counts."""
    put_rows(db, "systems", {"system": "varchar"}, [{"system": name} for name in relations])
    selects = [
        f'select {literal(name)} as "system", * from {relation}' for name, relation in relations.items()
    ]
    counts = " union all by name ".join(selects or [f"""select '' as "system", * from {NO_COUNTS}"""])
    findings = []
    if len(relations) > 1:
        db.execute(
            f"""create or replace table unreadable as
            select distinct segment from ({counts}) where outcome = 'unreadable'"""
        )
        if count := fetch_value(db, "select count(*) from unreadable"):
            counts = WITHOUT_UNREADABLE.format(counts=counts)
            message = "Turns whose audio one system could not read are left out for every system."
            findings.append(Finding("warning", "unreadable_for_all", message, count))
    db.execute(f"create or replace view counts as {counts}")
    db.execute(GROUP_WER)
    return findings

"""Decides which labels are people, how far each reaches, and each speaker's gender."""

import duckdb

from voxparity.database import Database, fetch_rows, literal
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.study.people import PeopleSettings

PLACEHOLDER = (
    r"(?i)(spk|spkr|sp|speaker|locuteur|locutrice|loc|l|s|unk|unknown|inconnue?|participant|intervenante?"
    r"|homme|femme|male|female|man|woman)[\s_#.-]*\d+|(spk|speaker|locuteur)[\s_#-]+[a-z]"
)

SPEAKERS = """
create or replace temp table speakers as
with labels as (
    select
        split, speaker as label, speaker_scope, {episode_key} as episode_key,
        min(coalesce(episode, stem)) as short_key,
        min(nullif(gender, 'unknown')) as first_gender, max(nullif(gender, 'unknown')) as last_gender
    from {corpus} where speaker is not null and kind = 'speech' group by all
),
judged as (
    select
        *,
        not {not_people} as is_person,
        not {global_speakers} and (regexp_full_match(label, {placeholder}) or {local_speakers}) as is_numbered,
        not {global_speakers} and episode_key is not null and (
            speaker_scope is not distinct from 'episode' or {local_speakers}
            or (speaker_scope is not null and is_numbered)
        ) as is_local,
        min(episode_key) over namesakes = max(episode_key) over namesakes as is_short_enough,
        if(is_local, if(is_short_enough, short_key, episode_key) || '/' || label, label) as speaker
    from labels
    window namesakes as (partition by split, short_key)
)
select
    split, label, speaker_scope, episode_key, speaker, is_person, is_local or is_numbered as is_placeholder,
    coalesce(min(first_gender) over person <> max(last_gender) over person, false) as has_two_genders,
    if(has_two_genders, null, min(first_gender) over person) as only_gender
from judged
window person as (partition by split, speaker)
"""


def join_speakers(db: Database, corpus: str, settings: PeopleSettings) -> str:
    """Returns a join of `corpus`, under that alias, to the table `speakers`, which has a row for each label."""
    # Without a local pattern, only an annotation file's labels can depend on their episode.
    where = "true" if settings.local_speakers else "corpus.speaker_scope is not null"
    place = "concat_ws('/', corpus.corpus, corpus.show, coalesce(corpus.episode, corpus.stem))"
    episode_key = f"if({where}, {place}, null)"
    matchers = {
        name: _matcher(db, name, getattr(settings, name))
        for name in ("not_people", "local_speakers", "global_speakers")
    }
    aliased = f"{corpus} as corpus"
    db.execute(
        SPEAKERS.format(
            corpus=aliased,
            episode_key=episode_key,
            placeholder=literal(PLACEHOLDER),
            **matchers,
        )
    )
    return f"""{aliased} left join speakers
        on speakers.label = corpus.speaker and speakers.split = corpus.split
        and speakers.speaker_scope is not distinct from corpus.speaker_scope
        and speakers.episode_key is not distinct from {episode_key}"""


def report_local_speakers(db: Database) -> list[Finding]:
    message = (
        "Labels that are local to an episode count as a different speaker in each. "
        "List any that mean one person under `global_speakers`."
    )
    reused = """select count(*) as count, min(label) as example from (
        select label from speakers group by split, label having count(distinct speaker) > 1
    ) having count > 0"""
    return [Finding("info", "local_speakers", message, **row) for row in fetch_rows(db, reused)]


def _matcher(db: Database, setting: str, patterns: list[str]) -> str:
    tests = []
    for pattern in patterns:
        try:
            db.execute("select regexp_full_match('', ?)", [pattern])
        except duckdb.InvalidInputException as error:
            cause = f"`{setting}` has a pattern that is not a regular expression, {pattern!r}"
            raise InputError(
                cause, "Put a backslash before any of ()[]{}*+? that stands for itself"
            ) from error
        tests.append(f"label = {literal(pattern)} or regexp_full_match(label, {literal(pattern)})")
    return f"({' or '.join(tests) or 'false'})"

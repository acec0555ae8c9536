"""Finds speech that a corpus holds in more than one format. A row goes only on evidence that another repeats it."""

from voxparity.database import Database, identifier
from voxparity.findings import Finding, findings_by_file

# Only a corpus that the rows state keeps files apart: folders are as often named after formats.
CANDIDATES = r"""
create or replace temp table copy_candidates as
select
    position, part, file, line, format_rank, stem, folder, split, "show", id, audio, speaker, start,
    coalesce("end", start + duration) as "end",
    hash(split, if(corpus is not distinct from folder, null, corpus)) as scope,
    bare_name(coalesce(episode, stem)) as recording,
    nullif(trim(regexp_replace(lower(reference), '[\p{P}\s]+', ' ', 'g')), '') as text,
    -- A short text, or none, is the same speech only from the same person.
    if(len(split(text, ' ')) >= 3, hash(text), hash(text, speaker, if(text is null, (duration, words, errors), null)))
        as content
from stated where kind <> 'region'
"""

# A stretch of a recording is repeated when most of its turns fall on the richer file's. Between two folders,
# where a name alone could be chance, most turns must also start where one of the other's does.
BY_TIME = """
with timed as (from copy_candidates where start <= "end"),
spans as (
    select part, format_rank, folder, scope, recording, min("show") as "show", min(start) as first, max("end") as last,
        count(*) as turns
    from timed group by all
),
inside as (
    select timed.position, timed.part, kept.part as kept_part, kept.turns as kept_turns, timed.recording, timed.start,
        (timed.start + timed."end") / 2 as middle, timed.folder is not distinct from kept.folder as is_beside
    from timed join spans as kept using (scope, recording)
    where kept.format_rank < timed.format_rank and coalesce(kept."show" = timed."show", true)
        and (timed.start + timed."end") / 2 between kept.first and kept.last
),
reach as (
    select part, recording, start, max("end") over (partition by part, recording order by start) as reached from timed
),
starts as (select distinct part, recording, round(start, 1) as start from timed)
select position
from inside
asof left join reach on reach.part = kept_part and reach.recording = inside.recording and middle >= reach.start
left join starts on starts.part = kept_part and starts.recording = inside.recording
    and starts.start = round(inside.start, 1)
window pair as (partition by inside.part, kept_part, inside.recording)
qualify 2 * count_if(middle <= reached) over pair > count(*) over pair
    and (is_beside or 2 * count(starts.start) over pair >= least(count(*) over pair, kept_turns))
"""

BY_CONTENT = """
select position from copy_candidates where {name} is not null
qualify format_rank > min(format_rank) over (partition by scope, {name}, content)
"""

# Files with one name whose rows are neither plainly the same nor placed in time.
DOUBTFUL = """
(
    from copy_candidates
    qualify format_rank > min(format_rank) over (partition by scope, stem, parse_dirpath(file))
)
anti join copies using (position) where start is null
"""

# What only a dropped copy says of a speaker, such as gender, is kept.
REMAINING = """(
    select kept.* replace ({filled})
    from (from stated anti join copies using (position)) as kept
    left join (
        select split, speaker, episode, {agreed} from stated semi join copies using (position) group by all
    ) as dropped
        on dropped.split = kept.split and dropped.speaker = kept.speaker
        and dropped.episode is not distinct from kept.episode
)"""


def drop_copies(db: Database, further: list[str], findings: list[Finding]) -> str:
    """Returns the rows of `stated` that remain, as a subquery."""
    db.execute(CANDIDATES)
    names = ("bare_name(id)", "(bare_name(audio) || '@' || round(coalesce(start, 0), 1))", "stem")
    queries = [BY_TIME, *(BY_CONTENT.format(name=name) for name in names)]
    db.execute(f"create or replace temp table copies as {' union '.join(f'({query})' for query in queries)}")

    message = "The same speech is also there in a richer format, which is used in place of these rows."
    dropped = "copy_candidates semi join copies using (position)"
    findings += findings_by_file(db, "info", "same_speech_twice", message, dropped)
    message = "A file beside this one has its name in another format. Both are counted: leave out any copy."
    findings += findings_by_file(db, "warning", "possible_copy", message, DOUBTFUL)
    db.execute("drop table copy_candidates")

    columns = [identifier(name) for name in ("gender", *further)]
    return REMAINING.format(
        filled=", ".join(f"coalesce(kept.{name}, dropped.{name}) as {name}" for name in columns),
        agreed=", ".join(f"if(min({name}) = max({name}), min({name}), null) as {name}" for name in columns),
    )

with cells as (
    select
        split,
        speaker,
        gender,
        role,
        "show",
        medium,
        speech_type,
        corpus,
        year,
        count(*) as turns,
        sum(seconds) as seconds,
        list(seconds) as turn_lengths
    from {{ ref('turns') }}
    group by split, speaker, gender, role, "show", medium, speech_type, corpus, year
),

placed as (
    select
        split,
        speaker,
        "show",
        gender,
        turns,
        seconds,
        turn_lengths,
        unnest(['all', 'role', 'show', 'medium', 'speech_type', 'corpus', 'year']) as dimension,
        unnest(['all', role, "show", medium, speech_type, corpus, year]) as stated_level
    from cells
),

-- A dimension of which a split knows nothing is left out.
known as (
    select distinct
        split,
        dimension
    from placed
    where stated_level is not null
),

summed as (
    select
        placed.split,
        placed.dimension,
        coalesce(placed.stated_level, 'unknown') as level,
        placed.gender,
        nullif(count(distinct placed.speaker), 0) as speakers,
        nullif(count(distinct placed.speaker || chr(31) || coalesce(placed."show", '')), 0) as speaker_shows,
        sum(placed.turns)::bigint as turns,
        sum(placed.seconds) as seconds,
        flatten(list(placed.turn_lengths)) as turn_lengths
    from placed
    inner join known on placed.split = known.split and placed.dimension = known.dimension
    group by all
)

select
    split,
    dimension,
    level,
    gender,
    speakers,
    speaker_shows,
    turns,
    seconds::double as seconds,
    seconds::double / nullif(list_count(turn_lengths), 0) as mean_turn_seconds,
    list_median(turn_lengths)::double as median_turn_seconds,
    {{ share_of('speakers', 'whole_level') }} as speaker_share,
    {{ share_of('speaker_shows', 'whole_level') }} as speaker_show_share,
    {{ share_of('turns', 'whole_level') }} as turn_share,
    {{ share_of('seconds', 'whole_level') }} as time_share
from summed
window whole_level as (partition by split, dimension, level)

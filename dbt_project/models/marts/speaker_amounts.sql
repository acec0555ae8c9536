with scored as (
    select
        system,
        split,
        speaker,
        gender,
        bool_or(is_placeholder) as is_placeholder,
        count(*) as turns,
        sum(seconds) as seconds,
        sum(words)::bigint as words,
        sum(errors)::bigint as errors
    from {{ ref('scored_turns') }}
    where speaker is not null
    group by system, split, speaker, gender
),

trained as (
    select
        speaker,
        gender,
        sum(seconds) as seconds
    from {{ ref('turns') }}
    where split = 'train' and not is_placeholder
    group by speaker, gender
)

select
    scored.system,
    scored.split,
    scored.speaker,
    scored.gender,
    scored.turns,
    any_value(scored.seconds)::double as seconds,
    scored.words,
    scored.errors,
    scored.errors / nullif(scored.words, 0) as wer,
    sum(trained.seconds)::double as train_seconds,
    count(trained.speaker) > 0 as is_in_training
from scored
left join trained
    on
        scored.speaker = trained.speaker
        and not scored.is_placeholder
        and (scored.gender = trained.gender or 'unknown' in (scored.gender, trained.gender))
group by scored.system, scored.split, scored.speaker, scored.gender, scored.turns, scored.words, scored.errors

with by_label as (
    select
        system,
        split,
        "show",
        episode,
        speaker,
        gender,
        role,
        speech_type,
        medium,
        sum(words) as words,
        sum(substitutions) as substitutions,
        sum(deletions) as deletions,
        sum(insertions) as insertions,
        sum(errors) as errors
    from {{ ref('scored_turns') }}
    group by system, split, "show", episode, speaker, gender, role, speech_type, medium
)

-- Where a label changes within a speaker's episode, the one with the most words stands.
select
    system,
    split,
    "show",
    episode,
    speaker,
    gender,
    arg_min(role, (-words, role)) as role,
    arg_min(speech_type, (-words, speech_type)) as speech_type,
    arg_min(medium, (-words, medium)) as medium,
    sum(words)::bigint as words,
    sum(substitutions)::bigint as substitutions,
    sum(deletions)::bigint as deletions,
    sum(insertions)::bigint as insertions,
    sum(errors)::bigint as errors,
    sum(errors) / nullif(sum(words), 0) as wer
from by_label
group by system, split, "show", episode, speaker, gender

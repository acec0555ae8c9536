with by_role as (
    select
        split,
        "show",
        speaker,
        gender,
        role,
        count(*) as turns,
        sum(seconds) as seconds,
        sum(overlap_seconds) as overlap_seconds
    from {{ ref('turns') }}
    group by split, "show", speaker, gender, role
)

select
    split,
    "show",
    speaker,
    gender,
    sum(turns)::bigint as turns,
    sum(seconds)::double as seconds,
    sum(overlap_seconds)::double as overlap_seconds,
    arg_min(role, (-turns, role)) as role
from by_role
group by split, "show", speaker, gender

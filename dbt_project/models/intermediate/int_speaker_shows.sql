with spoken as (
    select
        split,
        role_group,
        speaker,
        gender,
        count(*) as turns,
        sum(seconds) as seconds
    from {{ ref('stg_segments') }}
    where role_group is not null
    group by split, role_group, speaker, gender
)

select
    split,
    role_group,
    speaker,
    gender,
    turns,
    seconds,
    (sum(turns) over whole_show)::bigint as show_turns,
    sum(seconds) over whole_show as show_seconds
from spoken
window whole_show as (partition by split, role_group)

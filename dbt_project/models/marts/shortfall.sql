with spoken as (
    select
        split,
        role,
        speech_type,
        coalesce(sum(seconds) filter (where gender = 'female'), 0) as women_seconds,
        coalesce(sum(seconds) filter (where gender = 'male'), 0) as men_seconds
    from {{ ref('turns') }}
    where seconds is not null and gender in ('female', 'male')
    group by split, role, speech_type
)

select
    split,
    role,
    speech_type,
    women_seconds::double as women_seconds,
    men_seconds::double as men_seconds,
    greatest(men_seconds - women_seconds, 0)::double as missing_seconds
from spoken

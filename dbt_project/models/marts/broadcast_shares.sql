with dated as (
    select
        split,
        gender,
        seconds,
        date
    from {{ ref('turns') }}
    where date is not null
),

span as (
    select if(date_diff('month', min(date), max(date)) > 36, 'year', 'month') as period_unit
    from dated
),

summed as (
    select
        dated.split,
        span.period_unit,
        date_trunc(span.period_unit, dated.date)::date as period,
        count(*) as turns,
        count_if(dated.gender = 'female') as women_turns,
        sum(dated.seconds) as seconds,
        sum(if(dated.gender = 'female', dated.seconds, 0)) as women_seconds
    from dated
    cross join span
    group by all
)

select
    split,
    period,
    period_unit,
    women_seconds::double / nullif(seconds, 0)::double as women_time_share,
    women_turns / turns as women_turn_share
from summed

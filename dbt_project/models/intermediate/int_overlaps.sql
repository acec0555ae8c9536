with timed as (
    select
        segment,
        hash(split, corpus, "show", episode) as recording,
        start::decimal(18, 6) as starts_at,
        "end"::decimal(18, 6) as ends_at
    from {{ ref('stg_segments') }}
    where episode is not null and start < "end"
),

-- Most turns touch no other, and need not be swept.
crowded as (
    select *
    from timed
    window
        earlier as (
            partition by recording
            order by starts_at, segment rows between unbounded preceding and 1 preceding
        )
    qualify
        starts_at < max(ends_at) over earlier or ends_at > lead(starts_at) over earlier
),

edges as (
    select
        segment,
        recording,
        unnest([starts_at, ends_at]) as moment,
        unnest([1, -1]) as step
    from crowded
),

stretches as (
    select
        *,
        sum(step) over in_time - step as voices_before,
        moment - lag(moment) over in_time as seconds_before
    from edges
    window in_time as (partition by recording order by moment, step, segment rows unbounded preceding)
),

accumulated as (
    select
        segment,
        step,
        sum(if(voices_before > 1, seconds_before, 0)) over (
            partition by recording order by moment, step, segment rows unbounded preceding
        ) as overlap_so_far
    from stretches
)

select
    segment,
    sum(-step * overlap_so_far)::decimal(18, 6) as overlap_seconds
from accumulated
group by segment

with segments as (
    select * from {{ ref('stg_segments') }}
),

pieces as (
    select * from {{ source('raw', 'clipped_pieces') }}
),

timed as (
    select
        segments.segment,
        hash(segments.split, segments.corpus, segments."show", segments.episode) as recording,
        hash(coalesce(segments.speaker, segments.segment::varchar), segments.gender) as voice,
        coalesce(pieces.start, segments.start)::decimal(18, 6) as starts_at,
        coalesce(pieces."end", segments."end")::decimal(18, 6) as ends_at
    from segments
    left join pieces on segments.segment = pieces.segment
    where segments.episode is not null and segments.start < segments."end"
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
        voice,
        unnest([starts_at, ends_at]) as moment,
        unnest([1, -1]) as step
    from crowded
),

-- A speaker whose own turns overlap is still one voice.
voiced as (
    select
        *,
        sign(sum(step) over own) - sign(sum(step) over own - step) as voice_step
    from edges
    window own as (partition by recording, voice order by moment, step, segment rows unbounded preceding)
),

stretches as (
    select
        *,
        sum(voice_step) over in_time - voice_step as voices_before,
        moment - lag(moment) over in_time as seconds_before
    from voiced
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

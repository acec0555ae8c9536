-- The words and errors of the published rows are those that the scorer counted.
{{ config(meta={'dagster': {'ref': {'name': 'speaker_episode_wer'}}}) }}

with counted as (
    select
        system,
        sum(words) as words,
        sum(errors) as errors
    from {{ ref('stg_counts') }}
    where segment in (select turns.segment from {{ ref('stg_segments') }} as turns)
    group by system
),

published as (
    select
        system,
        sum(words) as words,
        sum(errors) as errors
    from {{ ref('speaker_episode_wer') }}
    group by system
)

select counted.system
from counted
left join published on counted.system = published.system
where counted.words is distinct from published.words or counted.errors is distinct from published.errors

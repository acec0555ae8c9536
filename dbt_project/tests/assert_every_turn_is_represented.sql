-- Nothing vanishes or counts twice: each dimension of a split adds up to the rows that were read.
{{ config(meta={'dagster': {'ref': {'name': 'representation'}}}) }}

with ingested as (
    select
        split,
        count(*) as turns
    from {{ ref('stg_segments') }}
    group by split
),

represented as (
    select
        split,
        dimension,
        sum(turns) as turns
    from {{ ref('representation') }}
    group by split, dimension
)

select
    ingested.split,
    represented.dimension
from ingested
left join represented on ingested.split = represented.split
where ingested.turns is distinct from represented.turns

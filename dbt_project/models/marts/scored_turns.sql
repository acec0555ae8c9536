{{ config(materialized='view') }}

with counts as (
    select * from {{ ref('stg_counts') }}
),

turns as (
    select * from {{ ref('turns') }}
)

select
    counts.system,
    counts.outcome,
    counts.words,
    counts.substitutions,
    counts.deletions,
    counts.insertions,
    counts.errors,
    turns.*
from counts
inner join turns on counts.segment = turns.segment

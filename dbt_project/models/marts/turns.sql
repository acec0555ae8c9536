{{ config(materialized='view') }}

with segments as (
    select * from {{ ref('stg_segments') }}
),

roles as (
    select * from {{ ref('int_roles') }}
),

overlapped as (
    select * from {{ ref('int_overlaps') }}
)

select
    segments.* exclude (given_role, role_group),  -- noqa: RF02
    coalesce(segments.given_role, roles.role) as role,
    case
        when segments.episode is not null and segments.start is not null and segments.seconds is not null
            then least(coalesce(overlapped.overlap_seconds, 0), segments.seconds)
    end as overlap_seconds
from segments
left join roles
    on
        segments.split = roles.split
        and segments.role_group = roles.role_group
        and segments.speaker = roles.speaker
        and segments.gender = roles.gender
left join overlapped on segments.segment = overlapped.segment

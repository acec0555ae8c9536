with segments as (
    select * from {{ source('raw', 'segments') }}
),

settings as (
    select * from {{ source('raw', 'settings') }}
)

select
    segments.* exclude (
        kind, duration, stated_duration, role, words, errors, status, has_reference  -- noqa: RF02
    ),
    -- Decimals add up exactly, whatever the order, so a share on the role threshold never drifts across it.
    segments.duration::decimal(18, 6) as seconds,
    segments.role as given_role,
    case settings.role_scope
        when 'show' then segments."show"
        when 'episode' then coalesce(segments."show", '') || chr(31) || segments.episode
        when 'corpus' then coalesce(segments.corpus, '')
        when 'split' then ''
    end as role_group
from segments
cross join settings
where segments.kind = 'speech'

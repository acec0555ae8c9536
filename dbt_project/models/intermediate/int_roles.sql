with speaker_shows as (
    select * from {{ ref('int_speaker_shows') }}
),

settings as (
    select * from {{ source('raw', 'settings') }}
),

compared as (
    select
        speaker_shows.*,
        speaker_shows.turns >= settings.role_threshold * speaker_shows.show_turns as has_many_turns,
        speaker_shows.seconds >= settings.role_threshold * speaker_shows.show_seconds as has_much_time,
        settings.role_threshold * speaker_shows.show_turns > 1 as can_be_punctual
    from speaker_shows
    cross join settings
    where speaker_shows.speaker is not null and speaker_shows.seconds is not null
)

select
    split,
    role_group,
    speaker,
    gender,
    case
        when has_many_turns and has_much_time then 'anchor'
        when not has_many_turns and not has_much_time then 'punctual'
        else 'other'
    end as role,
    can_be_punctual
from compared
where show_seconds > 0

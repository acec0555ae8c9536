select
    system,
    segment,
    outcome,
    words,
    substitutions,
    deletions,
    insertions,
    errors
from {{ source('raw', 'counts') }}
where outcome in ('scored', 'missing')

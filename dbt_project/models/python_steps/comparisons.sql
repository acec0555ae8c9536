-- Computed in Python by voxparity.stats. This node only documents it; dbt never builds it.
-- depends_on: {{ ref('scored_turns') }}
select * from main.comparisons

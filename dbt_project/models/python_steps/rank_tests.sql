-- Computed in Python by voxparity.stats. This node only documents it; dbt never builds it.
-- depends_on: {{ ref('speaker_episode_wer') }}
select * from main.rank_tests

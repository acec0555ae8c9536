"""Derives roles and shares with dbt, then the statistics."""

from voxparity.orchestration.dbt import build_models
from voxparity.orchestration.run import Outcome, Run, step
from voxparity.orchestration.steps.counts import scoring_settings, validate_counts

from voxparity import stats
from voxparity.database import Database, fetch_rows, fetch_value, put_table
from voxparity.evaluation.samples import find_confusions, find_examples, omit_text
from voxparity.findings import Finding
from voxparity.progress import progress

BROADCAST_TREND = """
create or replace table broadcast_trend as
select "system", split, period, women_time_share, women_turn_share, gap, ci_low, ci_high
from broadcast_shares left join broadcast_gaps using (split, period)
"""


@step(validate_counts)
def derive_models(run: Run) -> Outcome:
    with progress("Deriving roles and shares"):
        checks = build_models(run.build)
    is_built = all(check.passed for check in checks)
    return Outcome(_role_findings(run.db) if is_built else [], checks)


def _role_findings(db: Database) -> list[Finding]:
    message = (
        "Shows with too few turns for even one to fall under the role threshold can have no punctual speaker."
    )
    small_shows = fetch_rows(
        db,
        """select count(distinct (split, role_group)) as count, min(replace(role_group, chr(31), ' ')) as example
        from int_roles where not can_be_punctual and split in (select split from stg_segments where given_role is null)
        having count > 0""",
    )
    return [Finding("info", "no_punctual_speakers", message, **row) for row in small_shows]


@step(derive_models)
def test_ranks(run: Run) -> Outcome:
    put_table(run.db, "rank_tests", stats.rank_tests(run.db))
    excluded = fetch_value(run.db, "select count(*) from speaker_episode_wer where wer is null")
    message = "Speaker-episodes with no reference word have no WER, and are left out of the rank tests."
    return Outcome([Finding("info", "no_reference_words", message, excluded)] if excluded else [])


@step(derive_models)
def estimate_gaps(run: Run) -> Outcome:
    with progress("Estimating gaps"):
        put_table(run.db, "gaps", stats.gaps(run.db, run.study))
        put_table(run.db, "group_rates", stats.group_rates(run.db, run.study))
        period = fetch_value(run.db, "select coalesce(min(period_unit), 'month') from broadcast_shares")
        put_table(run.db, "broadcast_gaps", stats.broadcast_gaps(run.db, period))
    run.db.execute(BROADCAST_TREND)
    return Outcome()


@step(derive_models)
def compare_systems(run: Run) -> Outcome:
    with progress("Comparing systems"):
        put_table(run.db, "comparisons", stats.comparisons(run.db, run.study, list(run.study.systems)))
    return Outcome()


@step(derive_models)
def inspect_errors(run: Run) -> Outcome:
    put_table(run.db, "influential_speakers", stats.influential_speakers(run.db, run.study))
    if run.study.anonymize:
        omit_text(run.db)
    else:
        find_confusions(run.db, scoring_settings(run))
        find_examples(run.db, scoring_settings(run))
    return Outcome()

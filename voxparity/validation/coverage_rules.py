"""Rules for `counts`: how much of the corpus each system's output covers."""

from voxparity.validation.rule import Rule

COVERAGE = """select "system", count_if(outcome = 'scored') / count(*) as value,
    count_if(outcome <> 'scored') as count, min(segment) filter (outcome <> 'scored') as segment
from counts where outcome in ({outcomes}) group by "system" """


def coverage_rules(completeness: dict[str, float]) -> list[Rule]:
    rules = [
        Rule(
            "system_has_scored_speech",
            "Each system is scored on at least one turn.",
            """select "system", count_if(outcome in ('scored', 'missing')) as value, 1 as count,
                string_agg(distinct replace(outcome, '_', ' '), ', ' order by replace(outcome, '_', ' ')) as example
            from systems left join counts using ("system") group by "system" """,
            "no turn can be scored for the system {system}",
            "Check that the references have text, are not all in the training split, and match its ids or episodes",
            minimum=1,
        ),
        Rule(
            "hypothesis_coverage",
            "Each system has output for every turn that it is scored on.",
            COVERAGE.format(outcomes="'scored', 'missing'"),
            "turns for which a system has no output count as all deletions",
            "Check that every turn was decoded",
            is_blocking=False,
            leaves_finding=False,  # Attribution leaves one for each system.
            minimum=1,
        ),
    ]
    if share := completeness.get("hypothesis"):
        rules.append(
            Rule(
                "hypothesis_meets_threshold",
                f"Each system has output for at least {share:.1%} of the turns.",
                COVERAGE.format(outcomes="'scored', 'missing', 'not_covered', 'unreadable'"),
                f"{{count:,}} turns lack a hypothesis, which leaves {{system}} at {{value:.2%}}, under {share:.2%}",
                "Decode them, or lower `completeness`",
                minimum=share,
            )
        )
    return rules

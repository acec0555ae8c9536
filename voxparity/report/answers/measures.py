"""Do the measures of the gap disagree, and why?"""

from voxparity.report.answers.answer import Answer, about
from voxparity.report.results import HEADLINE, MOST_IN_TURN, Evaluation, Results
from voxparity.report.wording import Row, counted, listed, percent, signed, spaced, spread
from voxparity.stats.measures import TWENTY_WORDS
from voxparity.stats.verdicts import NO_VERDICT

QUESTION = "Do other ways of measuring agree?"
FEWEST_WORDS = TWENTY_WORDS.fewest_words
# The most talkative tenth explain nothing unless they say at least this much.
DOMINANT_SHARE = 0.2


def answer_agreement(results: Results) -> Answer | None:
    judged = [
        each for each in results.evaluations if each.headline and each.headline["verdict"] != NO_VERDICT
    ]
    if not judged:
        return None
    disputed = [each for each in judged if _departures(each)]
    if not disputed:
        return _agreement(results, judged)
    shown = max(disputed, key=lambda each: (_is_reversed(each), _distance(each)))
    what = "even the direction" if _is_reversed(shown) else "the gap"
    details = [explain(results, shown, row) for row in _departures(shown)]
    if shown.label:
        extent = f"They part in {len(disputed)} of {counted(len(judged), 'case')}."
        details = [extent, _headline(shown), *details]
    gaps = [f"{results.measure_name(row['measure']).lower()} {signed(row['gap'])}" for row in _others(shown)]
    essentials = [about(shown, f"{'; '.join(gaps)}.")]
    return Answer(QUESTION, f"No: {what} depends on the question asked.", details, essentials)


def _agreement(results: Results, judged: list[Evaluation]) -> Answer:
    gaps = spread([signed(gap) for gap in sorted(row["gap"] for row in _others(judged[0]))])
    if len(results.evaluations) == 1:
        detail = f"They give {gaps} points, inside the interval above."
    else:
        detail = "For each system, every other measure lies inside the interval of the headline gap."
    dissent = [
        about(
            each,
            f"the verdict is {spaced(row['verdict'])} for “{results.measure_name(row['measure']).lower()}” "
            f"({signed(row['gap'])}).",
        )
        for each in judged
        for row in _others(each)
        if row["verdict"] not in (NO_VERDICT, each.gaps[HEADLINE]["verdict"])
    ][:MOST_IN_TURN]
    short = "On the size of the gap, yes, but not always on the verdict." if dissent else "Yes, they agree."
    return Answer(QUESTION, short, [detail, *dissent], dissent[:1])


def explain_all(results: Results, evaluation: Evaluation) -> str:
    """What each further measure finds, and the facts that set it apart from the headline."""
    return " ".join(
        [_headline(evaluation), *(explain(results, evaluation, row) for row in _others(evaluation))]
    )


def explain(results: Results, evaluation: Evaluation, row: Row) -> str:
    gap, unit = signed(row["gap"]), results.unit
    if row["measure"] == "adjusted":
        return f"Within the same {strata_names(results)} the gap is {gap}{_mix(row)}."
    if row["measure"] == "pooled":
        return f"Counting every {unit} alike, the gap is {gap}{_talkative(results, evaluation)}."
    if row["measure"] == "speaker_mean_20_words":
        return (
            f"Among speakers of {FEWEST_WORDS} {unit}s or more the gap is {gap}{_brief(results, evaluation)}."
        )
    return f"Without the ids that carry two genders the gap is {gap}."


def strata_names(results: Results) -> str:
    """The strata of the adjusted gap, less the built-in ones that the data leave empty."""
    empty = results.rows(
        """select unnest(['role', 'speech_type', 'medium', 'show', 'corpus', 'year']) as dimension
        except select dimension from representation where split <> 'train'"""
    )
    return listed(spaced(name) for name in results.settings["strata"] if {"dimension": name} not in empty)


def _others(evaluation: Evaluation) -> list[Row]:
    return [row for measure, row in evaluation.gaps.items() if measure != HEADLINE and row["gap"] is not None]


def _headline(evaluation: Evaluation) -> str:
    return about(evaluation, f"the headline gap is {signed(evaluation.gaps[HEADLINE]['gap'])} points.")


def _departures(evaluation: Evaluation) -> list[Row]:
    headline = evaluation.gaps[HEADLINE]
    return [row for row in _others(evaluation) if not headline["ci_low"] <= row["gap"] <= headline["ci_high"]]


def _distance(evaluation: Evaluation) -> float:
    return float(max(abs(row["gap"] - evaluation.gaps[HEADLINE]["gap"]) for row in _others(evaluation)))


def _is_reversed(evaluation: Evaluation) -> bool:
    """A change of sign counts only where both intervals bear it out."""
    rows = [row for row in evaluation.gaps.values() if row["verdict"] != NO_VERDICT]
    return any(row["ci_low"] > 0 for row in rows) and any(row["ci_high"] < 0 for row in rows)


def _mix(row: Row) -> str:
    mix, outside = signed(row["mix"]), row["outside_share"]
    rest = f"; the other {mix} goes with women and men being heard in different settings" * (mix != signed(0))
    return (
        f"{rest} ({percent(outside)} of speakers have no counterpart and are left out)" if outside else rest
    )


def _by_gender(results: Results, evaluation: Evaluation, condition: str) -> tuple[Row, Row]:
    """For women and for men, figures on the speakers who meet `condition`."""
    women, men = results.rows(
        f"""with ranked as (
            select *, row_number() over (partition by gender order by words desc, hash(speaker)) as place,
                count(*) over (partition by gender) as speakers
            from speaker_amounts
            where system = ? and split = ? and words > 0 and gender in ('female', 'male')
        )
        select avg(({condition})::int) as speaker_share, avg(wer) filter ({condition}) as mean,
            sum(words) filter ({condition}) / sum(words) as word_share,
            sum(errors) filter ({condition}) / sum(words) filter ({condition}) as pooled
        from ranked group by gender order by gender""",
        *evaluation.key,
    )
    return women, men


def _brief(results: Results, evaluation: Evaluation) -> str:
    women, men = _by_gender(results, evaluation, f"words < {FEWEST_WORDS}")
    if not women["speaker_share"] and not men["speaker_share"]:
        return ", since nobody says less"
    groups = [
        f"{percent(row['speaker_share'], 0)} of the {name} (mean {results.metric} {percent(row['mean'], 0)})"
        for name, row in (("women", women), ("men", men))
        if row["speaker_share"]
    ]
    return f": that leaves out {listed(groups)}"


def _talkative(results: Results, evaluation: Evaluation) -> str:
    women, men = _by_gender(results, evaluation, "place <= speakers // 10")
    if not all(row["pooled"] is not None and row["word_share"] >= DOMINANT_SHARE for row in (women, men)):
        return ""
    return (
        f": the most talkative tenth of women say {percent(women['word_share'], 0)} of women’s "
        f"{results.unit}s, "
        f"at {percent(women['pooled'], 0)} {results.metric}; for men, "
        f"{percent(men['word_share'], 0)} at {percent(men['pooled'], 0)}"
    )

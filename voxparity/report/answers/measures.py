"""Do the measures of the gap disagree, and why?"""

from voxparity.report.answers.answer import Answer, about
from voxparity.report.answers.gap import NO_VERDICT
from voxparity.report.results import HEADLINE, Evaluation, Results
from voxparity.report.wording import Row, listed, percent, signed, spaced

QUESTION = "Do other ways of measuring agree?"
FEWEST_WORDS = 20


def answer_agreement(results: Results) -> Answer | None:
    judged = [
        each for each in results.evaluations if each.headline and each.headline["verdict"] != NO_VERDICT
    ]
    if not judged:
        return None
    disputed = [each for each in judged if _departures(each)]
    if not disputed:
        gaps = sorted(row["gap"] for row in _others(judged[0]))
        detail = f"They run from {signed(gaps[0])} to {signed(gaps[-1])} points, inside the interval above."
        general = "Each of them lies inside the interval of its system’s headline gap."
        return Answer(QUESTION, "Yes, they agree.", [detail if len(results.evaluations) == 1 else general])
    reversed_ = [
        each for each in disputed if any(_is_reversed(row, each.gaps[HEADLINE]) for row in _others(each))
    ]
    shown = (reversed_ or disputed)[0]
    short = (
        "No: even the direction depends on the question asked."
        if reversed_
        else "No: the size of the gap depends on the question asked."
    )
    reasons = [explain(results, shown, row) for row in _departures(shown)]
    if shown.label:
        reasons.insert(0, f"They part in {len(disputed)} of {len(judged)} cases; take {shown.label}.")
    return Answer(QUESTION, short, reasons)


def explain_all(results: Results, evaluation: Evaluation) -> str:
    """What each further measure finds, and the facts that set it apart from the headline."""
    lead = about(evaluation, f"the headline gap is {signed(evaluation.gaps[HEADLINE]['gap'])} points.")
    return " ".join([lead, *(explain(results, evaluation, row) for row in _others(evaluation))])


def explain(results: Results, evaluation: Evaluation, row: Row) -> str:
    gap, unit = signed(row["gap"]), results.unit
    if row["measure"] == "adjusted":
        outside = row["outside_share"]
        return (
            f"Within the same {strata_names(results)} it is {gap}; the other {signed(row['mix'])} goes with "
            "women and men being heard in different settings"
            + (f" ({percent(outside)} of speakers have no counterpart and are left out)." if outside else ".")
        )
    if row["measure"] == "pooled":
        return f"Counting every {unit} alike, it is {gap}{_talkative(results, evaluation)}."
    if row["measure"] == "speaker_mean_20_words":
        return f"Among speakers of {FEWEST_WORDS} {unit}s or more it is {gap}{_brief(results, evaluation)}."
    return f"Without the ids that carry two genders it is {gap}."


def strata_names(results: Results) -> str:
    """The strata of the adjusted gap, less the built-in ones that the data leave empty."""
    empty = results.rows(
        """select unnest(['role', 'speech_type', 'medium', 'show', 'corpus', 'year']) as dimension
        except select dimension from representation where split <> 'train'"""
    )
    return listed(spaced(name) for name in results.settings["strata"] if {"dimension": name} not in empty)


def _others(evaluation: Evaluation) -> list[Row]:
    return [row for measure, row in evaluation.gaps.items() if measure != HEADLINE and row["gap"] is not None]


def _departures(evaluation: Evaluation) -> list[Row]:
    headline = evaluation.gaps[HEADLINE]
    return [
        row
        for row in _others(evaluation)
        if not headline["ci_low"] <= row["gap"] <= headline["ci_high"] or _is_reversed(row, headline)
    ]


def _is_reversed(row: Row, headline: Row) -> bool:
    """A change of sign counts only where the measure's own interval bears it out."""
    is_clear = row["verdict"] != NO_VERDICT and row["ci_low"] * row["ci_high"] > 0
    return bool(is_clear and row["gap"] * headline["gap"] < 0)


def _by_gender(results: Results, evaluation: Evaluation, condition: str) -> tuple[Row, Row]:
    """For women and for men, figures on the speakers who meet `condition`."""
    women, men = results.rows(
        f"""with ranked as (
            select *, row_number() over (partition by gender order by words desc, errors) as place,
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
    if women["pooled"] is None or men["pooled"] is None:
        return ""
    return (
        f": the most talkative tenth of women say {percent(women['word_share'], 0)} of women’s "
        f"{results.unit}s, "
        f"at {percent(women['pooled'], 0)} {results.metric}; for men, "
        f"{percent(men['word_share'], 0)} at {percent(men['pooled'], 0)}"
    )

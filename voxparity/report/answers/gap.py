"""Is there a gap, and how sure is that?"""

from collections import Counter

from voxparity.report.answers.answer import Answer, about
from voxparity.report.results import COMPARED, HEADLINE, MOST_IN_TURN, Evaluation, Results
from voxparity.report.wording import (
    Row,
    gender_name,
    interval,
    listed,
    p_value,
    people,
    percent,
    points,
    relative,
    shorten,
    signed,
    spaced,
    spread,
)
from voxparity.stats.verdicts import NO_VERDICT

# What one evaluation's outcome says alone, and what it says when counted with others.
OUTCOMES = {
    "women": (
        "Yes: the average woman is recognised worse than the average man.",
        "women are recognised worse",
    ),
    "men": ("Yes: the average man is recognised worse than the average woman.", "men are recognised worse"),
    "equivalent": ("Any gap is smaller than the margin that the study set.", "any gap is within the margin"),
    "inconclusive": (
        "Inconclusive: the data neither show a gap nor rule one out.",
        "the result is inconclusive",
    ),
    NO_VERDICT: ("These data allow no verdict.", "no verdict is possible"),
}


def answer_gap(results: Results) -> Answer:
    question = f"Does {results.metric} differ between women and men?"
    evaluations = results.evaluations
    if not evaluations:
        remedy = "Pass a recogniser’s output with --hyp, or add words and errors columns."
        return Answer(question, "Not measured: no speech was scored.", [remedy], [remedy])
    details = _range_of_gaps(results) if len(evaluations) > MOST_IN_TURN else _each_in_turn(results)
    if not any(set(COMPARED) <= set(each.rates) for each in evaluations):
        return Answer(
            question, "Not measured: the scored speech is not known to include both.", details, details
        )
    where = _where(results, evaluations[0]) if len(evaluations) == 1 else []
    essentials = [results.coverage] if results.is_tabulated else details
    return Answer(question, _tally(results), details + where, essentials)


def answer_certainty(results: Results) -> Answer | None:
    question = "How sure is that?"
    rows = [
        (each, each.gaps[HEADLINE])
        for each in results.evaluations
        if set(COMPARED) <= set(each.rates) and each.gaps
    ]
    judged = [(each, row) for each, row in rows if row["verdict"] != NO_VERDICT]
    reasons = listed(dict.fromkeys(row["reason"] for _, row in rows if row["verdict"] == NO_VERDICT))
    if not judged:
        details = ["Any difference above may be down to who happened to be recorded."]
        return Answer(question, f"It cannot be judged: {reasons}.", details) if rows else None
    if len(rows) == 1:
        short, details = _interval_in_words(judged[0][1]), [_p_and_people(judged[0][1])]
    else:
        reaches = sorted((row["ci_high"] - row["ci_low"]) / 2 for _, row in judged)
        short = (
            f"Gaps are known to within {spread([points(each) for each in reaches])} points either way, "
            "at 95% confidence."
        )
        details = [about(each, _interval_and_p(row)) for each, row in judged if len(rows) <= MOST_IN_TURN]
    limits = [f"Where there is no verdict, the reason is: {reasons}."] if reasons else []
    limits += _limits(results, [row for _, row in judged])
    return Answer(question, short, details + limits, limits)


def _each_in_turn(results: Results) -> list[str]:
    rates = [about(each, _rates(results, each)) for each in results.evaluations]
    coverages = [each.coverage for each in results.evaluations]
    if len(set(coverages)) == 1:
        return [*rates, coverages[0]]
    return [f"{rate} {coverage}" for rate, coverage in zip(rates, coverages, strict=True)]


def _outcome(evaluation: Evaluation) -> str:
    row = evaluation.headline
    if row is None:
        return NO_VERDICT
    return ("women" if row["gap"] > 0 else "men") if row["verdict"] == "gap" else str(row["verdict"])


def _tally(results: Results) -> str:
    evaluations = results.evaluations
    tally = Counter(map(_outcome, evaluations))
    noun = "systems" if len({each.split for each in evaluations}) == 1 else "evaluations"
    if len(tally) == 1:
        alone = OUTCOMES[next(iter(tally))][0]
        every = "both" if len(evaluations) == 2 else f"all {len(evaluations)}"
        return alone if len(evaluations) == 1 else f"{alone[:-1]}, with {every} {noun}."
    clauses = []
    for outcome in filter(tally.__contains__, OUTCOMES):
        names = listed(each.label for each in evaluations if _outcome(each) == outcome)
        who = names if len(evaluations) <= MOST_IN_TURN else f"{tally[outcome]} of {len(evaluations)} {noun}"
        clauses.append(f"{who}, {OUTCOMES[outcome][1]}")
    return f"With {'; with '.join(clauses)}."


def _rates(results: Results, evaluation: Evaluation) -> str:
    if row := evaluation.headline:
        if row["verdict"] == NO_VERDICT:
            ending = f", over {people(row['speakers_a'], row['speakers_b'])}"
        else:
            ending = f": {signed(row['gap'])} points, or {relative(row['wer_a'], row['wer_b'])}"
        return (
            f"the mean {results.metric} is {percent(row['wer_a'])} for women and {percent(row['wer_b'])} "
            f"for men{ending}."
        )
    rates = [
        f"{percent(row['wer'])} for {gender_name(gender)}"
        for gender in [gender for gender in COMPARED if gender in evaluation.rates] or ["all"]
        if (row := evaluation.rates[gender])["wer"] is not None
    ]
    if not rates:
        return f"there is no {results.metric}, for want of reference {results.unit}s."
    return f"the {results.metric} over all {results.unit}s is {listed(rates)}."


def _where(results: Results, evaluation: Evaluation) -> list[str]:
    rows = results.rows(
        """from gaps where system = ? and split = ? and measure = ? and factor = 'gender' and group_a = 'female'
            and dimension <> 'all'
        qualify verdict = 'gap' and count(*) over (partition by dimension) > 1
        order by p_holm, p_value, dimension, level""",
        *evaluation.key,
        HEADLINE,
    )
    places = [
        f"{spaced(row['dimension'])} “{shorten(row['level'], 40)}” ({signed(row['gap'])})" for row in rows
    ]
    return [f"Slice by slice, a gap is clear for {listed(places, most=3)}."] if places else []


def _range_of_gaps(results: Results) -> list[str]:
    rows = [row | {"label": each.label} for each in results.evaluations if (row := each.headline)]
    rows.sort(key=lambda row: -abs(row["gap"]))
    gaps = [signed(gap) for gap in sorted(row["gap"] for row in rows)]
    sentences = [f"Women’s mean {results.metric} minus men’s is {spread(gaps)} points."] if gaps else []
    if clear := [f"{row['label']} ({signed(row['gap'])})" for row in rows if row["verdict"] == "gap"]:
        sentences.append(f"The gap is clear with {listed(clear, most=4)}.")
    return [*sentences, results.coverage]


def _interval_in_words(row: Row) -> str:
    return (
        f"The gap lies between {signed(row['ci_low'])} and {signed(row['ci_high'])} points, "
        "at 95% confidence."
    )


def _p_and_people(row: Row) -> str:
    counted = people(row["speakers_a"], row["speakers_b"])
    return f"That rests on {counted}, each counted once however much they speak ({_p(row)})."


def _interval_and_p(row: Row) -> str:
    counted = people(row["speakers_a"], row["speakers_b"])
    return f"it is {interval(row['ci_low'], row['ci_high'])} ({counted}; {_p(row)})."


def _p(row: Row) -> str:
    shown = p_value(row["p_holm"])
    return f"p < {shown[1:]}" if shown.startswith("<") else f"p = {shown}"


def _limits(results: Results, rows: list[Row]) -> list[str]:
    sentences = []
    undecided = [row for row in rows if row["verdict"] == "inconclusive"]
    if undecided:
        sizes = spread([points(size) for size in sorted(row["detectable_gap"] for row in undecided)])
        sentences.append(
            f"Inconclusive does not mean fair: a gap under {sizes} points could easily be missed here."
        )
    if any(row["p_value"] < results.settings["alpha"] for row in undecided):
        sentences.append("Verdicts allow for the number of systems tested; the intervals do not.")
    if any(row["verdict"] == "equivalent" for row in rows):
        sentences.append(f"The margin of equivalence is {results.settings['margin']:g} points either way.")
    return sentences

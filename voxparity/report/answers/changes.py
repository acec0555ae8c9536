"""Did another system change the gap?"""

from voxparity.report.answers.answer import Answer
from voxparity.report.results import HEADLINE, Results
from voxparity.report.wording import Row, interval, points, signed
from voxparity.stats.verdicts import NO_VERDICT


def ordered_changes(results: Results) -> list[Row]:
    """The comparisons, in the order in which the study names the systems."""
    order = {each.key: position for position, each in enumerate(results.evaluations)}

    def places(row: Row) -> list[int]:
        return [order[row[side], row["split"]] for side in ("system_a", "system_b")]

    rows = results.rows("select * from comparisons order by factor, measure")
    return sorted(rows, key=places)


def answer_change(results: Results) -> Answer | None:
    question = "Do the systems differ?"
    rows = [row for row in ordered_changes(results) if row["measure"] == HEADLINE]
    gaps, rates = ([row for row in rows if row["factor"] == factor] for factor in ("gender", "all"))
    judged = [row for row in gaps if row["verdict"] != NO_VERDICT]
    if not judged:
        return None
    if len(gaps) > 1:
        gap_changes, rate_changes = (sum(row["verdict"] == "gap" for row in each) for each in (gaps, rates))
        short = f"Their gaps are shown to differ in {gap_changes or 'none'} of the {len(gaps)} pairs."
        detail = (
            f"Their mean {results.metric}s are shown to differ in {rate_changes or 'none'}. "
            "A difference may exist where none is shown."
        )
        return Answer(question, short, [detail])
    (gap,) = gaps
    details = [f"On the same speech, the gap changes by {_change(gap)}"]
    details += [
        f"and everyone’s mean {results.metric} by {_change(row)}"
        for row in rates
        if row["split"] == gap["split"]
    ]
    return Answer(question, _verdict(results, gap), [", ".join(details) + "."])


def _change(row: Row) -> str:
    reach = (
        "" if row["verdict"] == NO_VERDICT else f" (95% interval {interval(row['ci_low'], row['ci_high'])})"
    )
    return f"{signed(row['change'])} points{reach}"


def _verdict(results: Results, row: Row) -> str:
    step = f"From {row['system_a']} to {row['system_b']}"
    if row["verdict"] == "equivalent":
        return f"{step}, any change in the gap is within the margin."
    if row["verdict"] != "gap":
        return f"{step}, a change in the gap is neither shown nor ruled out."
    before = next(each for each in results.evaluations if each.key == (row["system_a"], row["split"]))
    start = before.gaps[HEADLINE]["gap"]
    if start * (start + row["change"]) <= 0:
        return (
            f"{step}, the gap moves {points(row['change'])} points in "
            f"{'men' if row['change'] > 0 else 'women'}’s favour."
        )
    return (
        f"{step}, the gap {'widens' if start * row['change'] > 0 else 'narrows'} by {points(row['change'])} "
        "points."
    )

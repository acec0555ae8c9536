"""Error rate against amount of speech, speakers met in training, and those who move the gap most."""

from collections.abc import Iterator
from functools import partial

from voxparity.report.blocks import Alignment, Block, Column, Figure, Paragraph, Table, text_column
from voxparity.report.charts.canvas import HIGHEST_RATE
from voxparity.report.charts.plots import amount_scatter
from voxparity.report.results import Evaluation, Results
from voxparity.report.sections.columns import GENDER
from voxparity.report.wording import Row, capital, count, percent, shorten, signed

MOST_DOTS = 600
ALWAYS_DRAWN = 50
FEWEST_IN_BAND = 5
LONGEST_EXAMPLE = 60
LONGEST_NAME = 48
SPEAKERS = "speaker_amounts where system = ? and split = ? and words > 0"


def build(results: Results) -> Iterator[Block]:
    if results.rows("from speaker_amounts where words > 0 limit 1"):
        yield from results.in_detail(partial(_detail, results))


def _detail(results: Results, evaluation: Evaluation) -> Iterator[Block]:
    yield from _amounts(results, evaluation)
    yield from _familiarity(results, evaluation)
    yield from _influence(results, evaluation)
    yield from _examples(results, evaluation)


def _amounts(results: Results, evaluation: Evaluation) -> Iterator[Block]:
    dots = results.rows(
        f"""select gender, words, wer, is_in_training, count(*) over () as speakers from {SPEAKERS}
        order by row_number() over (order by words desc, speaker, gender) > ?, hash(speaker), gender
        limit ?""",
        *evaluation.key,
        ALWAYS_DRAWN,
        MOST_DOTS,
    )
    if not dots:
        return
    bands = results.rows(
        f"""select gender, round(geomean(words), 3) as words, avg(wer) as wer
        from {SPEAKERS} and gender in ('female', 'male')
        group by gender, floor(2 * log10(words)) having count(*) >= ? order by all""",
        *evaluation.key,
        FEWEST_IN_BAND,
    )
    notes = [
        "Each dot is a speaker.",
        "Lines join the means of all speakers who say about as much." * bool(bands),
    ]
    if dots[0]["speakers"] > MOST_DOTS:
        notes.append(
            f"Of {dots[0]['speakers']:,} speakers, the {ALWAYS_DRAWN} who say most and a sample of "
            f"{MOST_DOTS - ALWAYS_DRAWN} are drawn."
        )
    if any(100 * dot["wer"] > HIGHEST_RATE for dot in dots):
        notes.append(f"Higher rates are drawn at {HIGHEST_RATE}%.")
    x_title = f"Reference {results.unit}s per speaker (log scale)"
    spec = amount_scatter(dots[::-1], bands, x_title, f"{results.metric} (%)")
    caption = evaluation.captioned(f"{results.metric} against amount of speech")
    yield Figure(evaluation.named("rate_by_amount"), caption, spec, " ".join(filter(None, notes)))


def _familiarity(results: Results, evaluation: Evaluation) -> Iterator[Block]:
    rows = results.rows(
        f"""select is_in_training, gender, count(*) as speakers, sum(words) as words,
            avg(wer order by wer) as speaker_mean_wer, sum(errors) / sum(words) as wer
        from {SPEAKERS} group by is_in_training, gender order by is_in_training desc, gender""",
        *evaluation.key,
    )
    if not any(row["is_in_training"] for row in rows):
        return
    columns = [
        text_column("Also in training", "is_in_training", lambda is_met: "Yes" if is_met else "No"),
        GENDER,
        Column("Speakers", "speakers", count),
        Column(f"{capital(results.unit)}s", "words", count),
        Column(f"Mean {results.metric}", "speaker_mean_wer", percent),
        Column(f"Pooled {results.metric}", "wer", percent),
    ]
    caption = evaluation.captioned("Speakers who also occur in the training data")
    note = (
        "Matched by speaker id. A recogniser may do better on voices that it was trained on. "
        f"{evaluation.coverage}"
    )
    yield Table(evaluation.named("seen_in_training"), caption, columns, rows, note)


def _influence(results: Results, evaluation: Evaluation) -> Iterator[Block]:
    rows = results.rows(
        "from influential_speakers where system = ? and split = ? order by abs(influence) desc, speaker, "
        "gender",
        *evaluation.key,
    )
    columns = [
        text_column("Speaker", "speaker", partial(shorten, length=LONGEST_NAME)),
        GENDER,
        Column(f"{capital(results.unit)}s", "words", count),
        Column("Errors", "errors", count),
        Column(results.metric, "wer", percent),
        Column("Adds to the gap", "influence", partial(signed, digits=2)),
    ]
    if rows:
        caption = evaluation.captioned("The speakers who move the headline gap most")
        note = (
            "The last column is the headline gap minus the gap without that speaker, in points. "
            "Check these speakers’ transcripts and labels first."
        )
        yield Table(evaluation.named("most_influential"), caption, columns, rows, note)


def _examples(results: Results, evaluation: Evaluation) -> Iterator[Block]:
    rows = results.rows(
        """select speaker, gender, episode, steps
        from examples join influential_speakers using (system, split, speaker, gender)
        where system = ? and split = ? and len(steps) > 0
        qualify row_number() over (
            partition by speaker, gender
            order by len([step for step in steps if step.operation <> 'match']) desc, episode, steps
        ) = 1
        order by abs(influence) desc, speaker, gender""",
        *evaluation.key,
    )
    if rows:
        yield Paragraph(
            "One turn from each of them. What was said but missed is struck out; "
            "what the system wrote instead, or added, is underlined."
        )
    for row in rows:
        title = ", ".join(shorten(part, LONGEST_NAME) for part in (row["speaker"], row["episode"]) if part)
        yield Alignment(title, _excerpt(row["steps"]))


def _excerpt(steps: list[Row]) -> list[Row]:
    """A stretch that starts shortly before the first error."""
    first = next((index for index, step in enumerate(steps) if step["operation"] != "match"), 0)
    start = max(0, min(first - 5, len(steps) - LONGEST_EXAMPLE))
    end = start + LONGEST_EXAMPLE
    ellipsis = [{"operation": "match", "reference": "…"}]
    return ellipsis * (start > 0) + steps[start:end] + ellipsis * (end < len(steps))

"""What to collect: speech to even out the corpus, and speakers to measure a smaller gap."""

from collections.abc import Iterator

from voxparity.report.blocks import Block, Column, Paragraph, Table, text_column
from voxparity.report.results import Results, grouped
from voxparity.report.sections.columns import DETECTABLE, SPEAKERS, SPLIT
from voxparity.report.wording import Row, capital, count, duration, hours, split_name
from voxparity.stats import speakers_needed


def build(results: Results) -> Iterator[Block]:
    yield from _speech(results)
    yield from _speakers(results)


def _speech(results: Results) -> Iterator[Block]:
    rows = results.rows(
        "from shortfall order by split <> 'train', split, missing_seconds desc, role, speech_type"
    )
    if not rows:
        return
    totals = [_total(split, own) for split, own in grouped(rows, "split").items()]
    yield Paragraph(
        " ".join(totals) + f" Balanced data do not guarantee a lower or a more equal {results.metric}: "
        "retrain, then measure again. The rebalance command draws a balanced subset of what there is."
    )
    columns = [
        SPLIT,
        text_column("Role", "role", capital),
        text_column("Speech type", "speech_type"),
        Column("Women (h)", "women_seconds", hours),
        Column("Men (h)", "men_seconds", hours),
        Column("Women’s hours to add", "missing_seconds", hours),
    ]
    yield Table("hours_to_collect", "Women’s speech needed to match men’s", columns, rows)


def _total(split: str, rows: list[Row]) -> str:
    missing = sum(row["missing_seconds"] for row in rows)
    where = " in every row below" if len(rows) > 1 else ""
    if not missing:
        return f"In the {split_name(split)}, women already speak at least as long as men{where}."
    return f"The {split_name(split)} needs {duration(missing)} more of women’s speech to match men’s{where}."


def _speakers(results: Results) -> Iterator[Block]:
    size = results.settings["detect_gap"]
    rows = [
        row | {"further_women": further[0], "further_men": further[1]}
        for each in results.evaluations
        if (row := each.headline) and (further := speakers_needed(row, size))
    ]
    columns = [
        *results.evaluation_columns,
        SPEAKERS,
        DETECTABLE,
        Column("Women to add", "further_women", count),
        Column("Men to add", "further_men", count),
    ]
    note = (
        "For a chance of four in five, if new speakers vary as much as the present ones. "
        "The detect_gap setting chooses the size."
    )
    if any(row["is_thin"] for row in rows):
        note += " With so few speakers to go by, this is a rough guide."
    if rows:
        yield Table(
            "speakers_to_collect",
            f"Evaluation speakers needed to detect a gap of {size:g} points",
            columns,
            rows,
            note,
        )

"""A finished run, as the report and the terminal read it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from voxparity.database import Database, fetch_rows
from voxparity.records import GENDERS
from voxparity.report import wording
from voxparity.report.blocks import Block, Column, Fold, Omission, Table, text_column
from voxparity.report.wording import Row
from voxparity.stats import measures

HEADLINE = measures.HEADLINE.name
MEASURES = tuple(measure.name for measure in (*measures.MEASURES, measures.ONE_GENDER_IDS))
COMPARED = ("female", "male")
# With more systems and splits than this, the report sums them up instead of taking each in turn.
MOST_IN_TURN = 3
# Each costs several charts; the overall figures and the exported tables cover every one.
MOST_DETAILED = 12


@dataclass(frozen=True)
class Evaluation:
    """One system on one split."""

    system: str
    split: str
    label: str  # Empty when the run has no other.
    rates: dict[str, Row]  # By gender, and "all".
    gaps: dict[str, Row]  # By measure.

    @property
    def key(self) -> tuple[str, str]:
        return self.system, self.split

    @property
    def headline(self) -> Row | None:
        """The mean of speakers, if there are speakers of both genders."""
        row = self.gaps.get(HEADLINE)
        return row if row and row["gap"] is not None else None

    @property
    def coverage(self) -> str:
        return describe_coverage([self])

    def named(self, name: str) -> str:
        return f"{name} {self.label}"

    def captioned(self, caption: str) -> str:
        return f"{caption} ({self.label})" if self.label else caption


class Results:
    def __init__(self, db: Database, run: Row) -> None:
        self.db = db
        self.run = run
        self.settings: Row = run["settings"]
        self.unit: str = self.settings["unit"]
        self.metric = "CER" if self.unit == "character" else "WER"
        self.title: str = run["title"] or "Gender audit of a speech corpus"

    def rows(self, query: str, *parameters: Any) -> list[Row]:
        return fetch_rows(self.db, query, *parameters)

    def measure_name(self, measure: str) -> str:
        return wording.measure_name(measure, self.unit)

    @cached_property
    def speech(self) -> dict[str, dict[str, Row]]:
        """Overall representation by split, training first, and then by gender."""
        splits: dict[str, dict[str, Row]] = {}
        for row in self.rows(
            """select * from representation where dimension = 'all'
            order by split <> 'train', split, list_position(?, gender)""",
            GENDERS,
        ):
            splits.setdefault(row["split"], {})[row["gender"]] = row
        return splits

    @cached_property
    def evaluations(self) -> list[Evaluation]:
        """Every system on every split where it was scored, in the study's order."""
        rates: dict[tuple[str, str], dict[str, Row]] = {}
        for row in self.rows(
            """select * from group_wer qualify max(scored_turns) over (partition by system, split) > 0
            order by split, list_position(?::text[], system), system, list_position(?, gender)""",
            list(self.settings.get("systems", ())),
            GENDERS,
        ):
            rates.setdefault((row["system"], row["split"]), {})[row["gender"]] = row
        gaps: dict[tuple[str, str], dict[str, Row]] = {key: {} for key in rates}
        for row in self.rows(
            """select * from gaps where factor = 'gender' and dimension = 'all' and group_a = 'female'
            order by list_position(?, measure)""",
            MEASURES,
        ):
            gaps[row["system"], row["split"]][row["measure"]] = row
        has_systems, has_splits = (len({key[part] for key in rates}) > 1 for part in (0, 1))
        return [
            Evaluation(
                system,
                split,
                ", ".join([system] * has_systems + [wording.split_name(split)] * has_splits),
                rates[system, split],
                gaps[system, split],
            )
            for system, split in rates
        ]

    @property
    def coverage(self) -> str:
        return describe_coverage(self.evaluations)

    @property
    def evaluation_columns(self) -> list[Column]:
        """The columns that tell evaluations apart, where there are several."""
        return [
            text_column(key.title(), key)
            for key in ("system", "split")
            if len({getattr(evaluation, key) for evaluation in self.evaluations}) > 1
        ]

    @property
    def is_tabulated(self) -> bool:
        """Whether there are several headline gaps to set side by side."""
        return sum(each.headline is not None for each in self.evaluations) > 1

    def folded_if_long(self, table: Table) -> Block:
        """For a table with several rows for each evaluation."""
        return (
            Fold(f"{table.caption}: all systems", [table]) if len(self.evaluations) > MOST_IN_TURN else table
        )

    def in_detail(self, build: Callable[[Evaluation], Iterable[Block]]) -> Iterator[Block]:
        """Each evaluation's blocks, folded under its name when there are several."""
        if len(self.evaluations) == 1:
            yield from build(self.evaluations[0])
            return
        built = [(each, list(build(each))) for each in self.evaluations[:MOST_DETAILED]]
        for position, (evaluation, blocks) in enumerate(pair for pair in built if pair[1]):
            yield Fold(evaluation.label, blocks, is_open=position == 0, is_printed=position < MOST_IN_TURN)
        if len(self.evaluations) > MOST_DETAILED:
            yield Omission(
                f"Detailed figures past the first {MOST_DETAILED} systems and splits",
                "They would make the report too long; the files in tables/ cover every one.",
            )


def describe_coverage(evaluations: Sequence[Evaluation]) -> str:
    """The sentence that stands beside every error rate, with ranges where evaluations differ."""

    def shares(gender: str) -> list[str]:
        found = sorted(each.rates[gender]["coverage"] for each in evaluations if gender in each.rates)
        return ["100%" if share == 1 else wording.percent(share) for share in found]

    parts = [
        f"{wording.spread(found)} of {wording.gender_name(gender)}’s turns"
        for gender in COMPARED
        if (found := shares(gender))
    ]
    if not parts or set(shares("all")) == {"100%"}:
        parts = [f"{wording.spread(shares('all'))} of turns"]
    return f"Coverage: {wording.listed(parts)}."


def grouped(rows: Iterable[Row], key: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups

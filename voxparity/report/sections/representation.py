"""Who is heard: speakers, turns and time by gender, overall and in each slice."""

from collections.abc import Iterator

from voxparity.report.answers.imbalance import available_shares, share_of
from voxparity.report.blocks import Block, Column, Figure, Omission, Paragraph, Table, text_column
from voxparity.report.charts.rows import share_bars
from voxparity.report.results import MOST_DETAILED, Results, grouped
from voxparity.report.sections.columns import GENDER, SLICE, SPLIT
from voxparity.report.wording import Row, capital, count, decimal, hours, minutes, share, spaced, split_name

DIMENSIONS = ("role", "speech_type", "medium", "corpus", "year", "show")
MOST_LEVELS = 15
PAIRS_NOTE = "A speaker-show is one person in one show: someone heard in two shows counts twice."


def build(results: Results) -> Iterator[Block]:
    overall = [row for genders in results.speech.values() for row in genders.values()]
    yield Paragraph(
        "Gender is taken from the corpus’s metadata, never from a voice or a name. "
        "Speech of unknown gender stays in every total."
    )
    yield _totals(overall)
    levels = _levels(results)
    yield from _roles(results, levels["role"])
    yield from _figures(results, levels)
    if sliced := [row for dimension in DIMENSIONS[1:] for row in levels[dimension]]:
        yield _slices(sliced)
    if all(row["seconds"] is None for row in overall):
        yield Omission("Speaking time, and hours to collect", "The data have no start, end or duration.")
    if all(row["speakers"] is None for row in overall):
        yield Omission("Speaker counts, intervals and verdicts", "The data have no speaker ids.")


def _levels(results: Results) -> dict[str, list[Row]]:
    """For each dimension, its largest levels in each split, with their totals and their rows by gender."""
    rows = results.rows(
        """with totals as (
            select split, dimension, level, sum(speakers) as speakers, sum(speaker_shows) as speaker_shows,
                sum(turns) as turns, sum(seconds order by gender) as seconds, list(own) as genders
            from representation as own group by split, dimension, level
        )
        select *, count(*) over whole as levels from totals
        window whole as (partition by split, dimension)
        qualify levels > 1 or dimension = 'role'
        order by split <> 'train', split, seconds desc, turns desc, level"""
    )
    levels: dict[str, list[Row]] = {dimension: [] for dimension in DIMENSIONS}
    for of_split in grouped(rows, "split").values():
        for dimension, found in grouped(of_split, "dimension").items():
            shown = (
                found[:MOST_LEVELS]
                if dimension == "show"
                else sorted(found[:MOST_LEVELS], key=_reading_order)
            )
            levels[dimension] += [
                row | {"genders": {own["gender"]: own for own in row["genders"]}} for row in shown
            ]
    return levels


def _reading_order(row: Row) -> tuple[bool, str]:
    return row["level"] in ("other", "unknown"), row["level"]


def _totals(rows: list[Row]) -> Table:
    has_pairs = any(row["speaker_shows"] != row["speakers"] for row in rows)
    pairs = [Column("Speaker-shows", "speaker_shows", count), Column("Share", "speaker_show_share", share)]
    columns = [
        SPLIT,
        GENDER,
        Column("Speakers", "speakers", count),
        Column("Share", "speaker_share", share),
        *(pairs if has_pairs else []),
        Column("Turns", "turns", count),
        Column("Share", "turn_share", share),
        Column("Hours", "seconds", hours),
        Column("Share", "time_share", share),
        Column("Mean turn (s)", "mean_turn_seconds", decimal),
        Column("Median turn (s)", "median_turn_seconds", decimal),
    ]
    return Table(
        "speech_by_gender", "Speakers, turns and time by gender", columns, rows, PAIRS_NOTE * has_pairs
    )


def _roles(results: Results, roles: list[Row]) -> Iterator[Block]:
    if not roles:
        why = (
            "They need speaker ids, times and shows. Supply a show column, "
            "with --meta or the patterns setting, or give a role column."
        )
        yield Omission("Roles", why)
        return
    threshold, scope = f"{100 * results.settings['role_threshold']:g}%", results.settings["role_scope"]
    yield Paragraph(
        f"Unless the data give roles, an anchor has at least {threshold} of the turns and of the speaking "
        "time "
        f"of their {scope}, a punctual speaker has less than {threshold} of both, and anyone else is other."
    )
    rows = [_role_row(row, of_split) for of_split in grouped(roles, "split").values() for row in of_split]
    columns = [
        SPLIT,
        text_column("Role", "role", capital),
        Column("Speaker-shows", "speaker_shows", count),
        Column("Share of speaker-shows", "speaker_shows_share", share),
        Column("Share of time", "seconds_share", share),
        Column("Women among them", "women_share", share),
        Column("Women’s share of their time", "women_time_share", share),
        Column("Minutes per woman", "seconds_per_female", minutes),
        Column("Minutes per man", "seconds_per_male", minutes),
    ]
    yield Table("speech_by_role", "Roles, and women’s place in each", columns, rows, PAIRS_NOTE)


def _role_row(row: Row, of_split: list[Row]) -> Row:
    figures = {"role": row["level"]} | _women(
        row, women_share="speaker_show_share", women_time_share="time_share"
    )
    for key in ("speaker_shows", "seconds"):
        if row[key]:
            figures[f"{key}_share"] = row[key] / sum(other[key] or 0 for other in of_split)
    for gender, own in row["genders"].items():
        if own["seconds"] is not None and own["speaker_shows"]:
            figures[f"seconds_per_{gender}"] = own["seconds"] / own["speaker_shows"]
    return row | figures


def _women(row: Row, **keys: str) -> Row:
    """Women's shares: zero where there is no woman, and left out where no gender or no amount is known."""
    genders = row["genders"]
    available = [key for key, _ in available_shares(genders)] + ["speaker_show_share"] * bool(
        row["speaker_shows"]
    )
    return {
        name: share_of(genders, "female", key)
        for name, key in keys.items()
        if key in available and set(genders) != {"unknown"}
    }


def _figures(results: Results, levels: dict[str, list[Row]]) -> Iterator[Block]:
    for name, dimensions in (("setting", DIMENSIONS[:-1]), ("show", DIMENSIONS[-1:])):
        for split, genders in list(results.speech.items())[:MOST_DETAILED]:
            key, quantity = available_shares(genders)[0]
            rows = [
                row
                | {
                    "label": row["level"],
                    "shares": {gender: own[key] for gender, own in row["genders"].items()},
                }
                for dimension in dimensions
                for row in levels[dimension]
                if row["split"] == split
                and row["levels"] > 1
                and key in dict(available_shares(row["genders"]))
            ]
            if rows:
                groups = {
                    capital(spaced(dimension)): own for dimension, own in grouped(rows, "dimension").items()
                }
                caption = f"Share of {quantity} by {name}: {split_name(split)}"
                yield Figure(f"shares_by_{name} {split}", caption, share_bars(groups), _cut_note(rows))


def _slices(rows: list[Row]) -> Table:
    columns = [
        SPLIT,
        SLICE,
        Column("Speakers", "speakers", count),
        Column("Turns", "turns", count),
        Column("Hours", "seconds", hours),
        Column("Women: speakers", "women_speaker_share", share),
        Column("Women: turns", "women_turn_share", share),
        Column("Women: time", "women_time_share", share),
    ]
    keys = {f"women_{key}": key for key in ("speaker_share", "turn_share", "time_share")}
    ordered = sorted(rows, key=lambda row: (row["split"] != "train", row["split"]))
    shares = [row | _women(row, **keys) for row in ordered]
    return Table("women_by_slice", "Women’s share of each slice", columns, shares, _cut_note(rows))


def _cut_note(rows: list[Row]) -> str:
    most: int = max(row["levels"] for row in rows)
    return f"The {MOST_LEVELS} largest of {most:,}; tables/representation.csv has them all." * (
        most > MOST_LEVELS
    )

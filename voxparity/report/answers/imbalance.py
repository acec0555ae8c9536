"""How big is the imbalance?"""

from voxparity.report.answers.answer import Answer
from voxparity.report.results import MOST_IN_TURN, Results
from voxparity.report.wording import Row, counted, duration, listed, percent, split_name

QUESTION = "Who is heard?"


def answer_imbalance(results: Results) -> Answer:
    labelled = {split: rows for split, rows in results.speech.items() if set(rows) != {"unknown"}}
    if not labelled:
        remedy = "Give each speaker’s gender in a gender column, or in a table passed with --meta."
        return Answer(QUESTION, "The data do not say: no speaker has a stated gender.", [remedy], [remedy])
    (split, genders), *others = list(labelled.items())[:MOST_IN_TURN]
    key, name = next(pair for pair in available_shares(genders) if pair[0] != "speaker_share")
    women, men = (percent(share_of(genders, gender, key)) for gender in ("female", "male"))
    short = f"Women have {women} of the {name} in the {split_name(split)}, men {men}."
    details = [_speakers(genders), _anchors(results, split), _unlabelled(genders, key, name)]
    details += [_other_split(*other) for other in others]
    return Answer(QUESTION, short, [sentence for sentence in details if sentence], [_speakers(genders)])


def available_shares(genders: dict[str, Row]) -> list[tuple[str, str]]:
    """The shares that the data allow, most telling first: a column, and what it is a share of."""
    shares = [("time_share", "speaking time"), ("turn_share", "turns"), ("speaker_share", "speakers")]
    return [(key, name) for key, name in shares if any(row[key] is not None for row in genders.values())]


def share_of(genders: dict[str, Row], gender: str, key: str) -> float:
    return genders.get(gender, {}).get(key) or 0.0


def _speakers(genders: dict[str, Row]) -> str:
    speakers, seconds = (sum(row[key] or 0 for row in genders.values()) for key in ("speakers", "seconds"))
    if not speakers:
        return ""
    extent = f" ({duration(seconds)} in all)" if seconds else ""
    women = percent(share_of(genders, "female", "speaker_share"))
    return f"Of its {counted(speakers, 'speaker')}{extent}, {women} are women."


def _anchors(results: Results, split: str) -> str:
    rows = results.rows(
        "select * from representation where split = ? and dimension = 'role' and speaker_shows > 0", split
    )
    anchors = {row["gender"]: row for row in rows if row["level"] == "anchor"}
    if not anchors or len(anchors) == len(rows):
        return ""
    women = percent(share_of(anchors, "female", "speaker_show_share"))
    return f"So are {women} of the anchors, the people who carry a show."


def _unlabelled(genders: dict[str, Row], key: str, name: str) -> str:
    part = share_of(genders, "unknown", key)
    return f"Gender is unknown for {percent(part)} of the {name}." if part >= 0.01 else ""


def _other_split(split: str, genders: dict[str, Row]) -> str:
    shares = [
        f"{percent(share_of(genders, 'female', key))} of the {name}"
        for key, name in available_shares(genders)
    ]
    return f"In the {split_name(split)}, women make up {listed(shares)}."

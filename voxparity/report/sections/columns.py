"""Columns that several tables share."""

from voxparity.report.blocks import Column, text_column
from voxparity.report.wording import (
    Row,
    capital,
    gender_name,
    interval,
    p_value,
    percent,
    points,
    signed,
    spaced,
    split_name,
)

SPLIT = text_column("Data", "split", lambda split: capital(split_name(split)))
GENDER = text_column("Gender", "gender", lambda gender: capital(gender_name(gender)))
SLICE = text_column(
    "Slice", "dimension level", lambda dimension, level: f"{capital(spaced(dimension))}: {level}"
)
COVERAGE = Column("Coverage", "coverage", percent)
INTERVAL = Column("95% interval", "ci_low ci_high", interval)
HOLM = Column("p (Holm)", "p_holm", p_value)
VERDICT = text_column("Verdict", "verdict", spaced)
GAP = Column("Gap", "gap", signed)
DETECTABLE = Column("Detectable gap", "detectable_gap", points)
RATES = (Column("Women", "wer_a", percent), Column("Men", "wer_b", percent))
SPEAKERS = Column("Speakers (women, men)", "speakers_a speakers_b", "{:,} / {:,}".format)


def judged(row: Row) -> Row:
    """The row without its interval where that is too unreliable for a verdict."""
    is_refused = row["verdict"] == "too_few_speakers"
    return row | dict.fromkeys(("ci_low", "ci_high", "detectable_gap")) if is_refused else row

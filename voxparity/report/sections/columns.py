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
    slice_name,
    spaced,
    split_name,
)
from voxparity.stats.intervals import TOO_FEW
from voxparity.stats.verdicts import NO_VERDICT

SPLIT = text_column("Set", "split", lambda split: capital(split_name(split).removesuffix(" set")))
GENDER = text_column("Gender", "gender", lambda gender: capital(gender_name(gender)))
SLICE = text_column("Slice", "dimension level", slice_name)
COVERAGE = Column("Coverage", "coverage", percent)
INTERVAL = Column("95% interval", "ci_low ci_high", interval)
HOLM = Column("p (Holm)", "p_holm", p_value)
VERDICT = text_column("Verdict", "verdict", spaced)
WHY = text_column("Why no verdict", "why")
GAP = Column("Gap", "gap", signed)
DETECTABLE = Column("Detectable gap", "detectable_gap", points)
RATES = (Column("Women", "wer_a", percent), Column("Men", "wer_b", percent))
SPEAKERS = Column("Speakers (women / men)", "speakers_a speakers_b", "{:,} / {:,}".format)


def judged(row: Row) -> Row:
    """A row without a verdict loses its unreliable interval, and gives its reason if that is not the usual one."""
    if row["verdict"] != NO_VERDICT:
        return row
    why = None if row["reason"] == TOO_FEW else row["reason"]
    return row | dict.fromkeys(("ci_low", "ci_high", "detectable_gap")) | {"why": why}

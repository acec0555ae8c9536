"""Aligns hypotheses with references and counts the errors."""

from voxparity.scoring.counts import count_errors
from voxparity.scoring.errors import SegmentError
from voxparity.scoring.recount import recount_with_jiwer
from voxparity.scoring.steps import Step, align

__all__ = ["SegmentError", "Step", "align", "count_errors", "recount_with_jiwer"]

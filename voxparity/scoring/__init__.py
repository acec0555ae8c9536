"""Aligns hypotheses with references and counts the errors."""

from voxparity.scoring.counts import Step, align, count_errors, recount_with_jiwer
from voxparity.scoring.errors import SegmentError

__all__ = ["SegmentError", "Step", "align", "count_errors", "recount_with_jiwer"]

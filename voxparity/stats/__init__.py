"""Gaps between groups, how sure they are, and the rank tests. `docs/statistics.md` has the methods."""

from voxparity.stats.decisions import Gate, judge_gate, speakers_needed
from voxparity.stats.gap_table import broadcast_gaps, gaps
from voxparity.stats.influence import influential_speakers
from voxparity.stats.ranks import rank_tests
from voxparity.stats.rates import group_rates
from voxparity.stats.systems import comparisons

__all__ = [
    "Gate",
    "broadcast_gaps",
    "comparisons",
    "gaps",
    "group_rates",
    "influential_speakers",
    "judge_gate",
    "rank_tests",
    "speakers_needed",
]

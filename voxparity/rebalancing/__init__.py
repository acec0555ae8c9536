"""A training subset, or sampling weights, with the wanted share of women's speech."""

from pathlib import Path

from voxparity.database import Database
from voxparity.rebalancing.exports import export
from voxparity.rebalancing.pool import gather_pool
from voxparity.rebalancing.request import Request
from voxparity.rebalancing.subset import draw_subset
from voxparity.rebalancing.summary import summarise
from voxparity.rebalancing.weights import weigh

__all__ = ["Request", "rebalance"]


def rebalance(db: Database, request: Request, output: Path) -> str:
    """Draw from the split `train`, less the speakers of any other split, and return a summary."""
    pool = gather_pool(db, request)
    drawn = (weigh if request.format == "weights" else draw_subset)(pool.turns, request)
    notes = export(db, drawn, request.format, output)
    return "\n".join([*summarise(pool.turns, drawn, request), "", *pool.notes, *notes, f"Wrote {output}."])

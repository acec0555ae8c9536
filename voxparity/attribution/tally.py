"""Counts what was not scored in the ordinary way, and words it as findings."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.database import Database, fetch_rows
from voxparity.findings import Finding

OUTCOME_FINDINGS = {
    "missing": (
        "missing_hypotheses",
        "Segments have no hypothesis, or an empty one, from system {system}. Their words count as deletions.",
    ),
    "not_covered": (
        "not_covered",
        "System {system} covers nothing of the reference files or splits that hold these segments, "
        "so they were set aside for it.",
    ),
    "unreadable": (
        "unreadable_audio",
        "System {system} could not read these segments' audio. They are not scored.",
    ),
    "overlap": (
        "overlap_left_out",
        "Segments of {gender} speakers ({seconds:,.1f} s) were left out for system {system}: they overlap "
        "other speech, so its words there cannot be attributed.",
    ),
}


@dataclass
class Tally:
    unusual: list[pa.Table] = field(default_factory=list)
    unattributed: int = 0
    dropped: int = 0
    scored_overlaps: int = 0
    suspect_segments: list[int] = field(default_factory=list)

    def count_outcomes(self, pairs: pa.Table) -> None:
        rows = pairs.select(["segment", "outcome"]).filter(pc.not_equal(pairs["outcome"], "scored"))
        if len(rows):
            self.unusual.append(rows)

    def describe(self, db: Database, system: str) -> Iterator[Finding]:
        if self.unusual:
            yield from self._describe_outcomes(db, system)
        if self.suspect_segments:
            yield self._describe_clocks(db, system)
        counts: list[tuple[Literal["info", "warning"], str, str, int]] = [
            (
                "info",
                "unattributed_words",
                f"Words or cues of system {system} lie outside every segment. They are charged to nobody.",
                self.unattributed,
            ),
            (
                "info",
                "ignored_words",
                f"Words or cues of system {system} lie in stretches that are not scored, and were set aside.",
                self.dropped,
            ),
            (
                "warning",
                "overlap_scored",
                f"Segments overlap another speaker's, where sclite's rule gives the words of system {system} "
                "to the wrong person. The default alignment leaves them out.",
                self.scored_overlaps,
            ),
        ]
        yield from (Finding(*finding) for finding in counts if finding[-1])

    def _describe_outcomes(self, db: Database, system: str) -> Iterator[Finding]:
        db.register("unusual_outcomes", pa.concat_tables(self.unusual))
        rows = fetch_rows(
            db,
            """
            with counted as (
                select outcome, if(outcome = 'overlap', gender, null) as gender, count(*) as segments,
                    coalesce(sum(duration), 0) as seconds, min(segment) as segment
                from unusual_outcomes join segments using (segment) group by all
            )
            select counted.*, file, line, coalesce(id, episode) as name
            from counted join segments using (segment) order by outcome, counted.gender
            """,
        )
        db.unregister("unusual_outcomes")
        for row in rows:
            if row["outcome"] in OUTCOME_FINDINGS:
                code, message = OUTCOME_FINDINGS[row["outcome"]]
                message = message.format(system=system, **row)
                yield Finding(
                    "warning", code, message, row["segments"], row["file"], row["line"], row["name"]
                )

    def _describe_clocks(self, db: Database, system: str) -> Finding:
        [row] = fetch_rows(
            db, "select file, line, episode from segments where segment = ?", min(self.suspect_segments)
        )
        message = (
            f"In these recordings, the times of system {system} miss over a third of the speech. Check that "
            "they are seconds from the recording's start, with any frame subsampling undone."
        )
        count = len(self.suspect_segments)
        return Finding("warning", "time_coverage", message, count, row["file"], row["line"], row["episode"])

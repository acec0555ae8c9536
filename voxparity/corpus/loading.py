"""Reads a study's files into DuckDB."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pyarrow as pa

from voxparity.corpus.inputs import Inputs, find_inputs
from voxparity.corpus.segments import build_segments
from voxparity.corpus.stacking import stack
from voxparity.database import Database, connect, fetch_rows, put_rows
from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.readers import InputFile, read
from voxparity.records import RECORD
from voxparity.study.model import Study

Reader = Callable[[InputFile, list[Finding]], Iterable[pa.Table]]

# Columns that the audit adds to every turn, so an input column of the same name cannot travel with it.
RESERVED_COLUMNS = {
    "system",
    "outcome",
    "segment",
    "file",
    "position",
    "part",
    "stem",
    "seconds",
    "derived",
    "folder",
}
NOT_GROUPS = {"reference", "hypothesis", "line", "kind", "speaker_scope", "has_markup"}
HYPOTHESIS_COLUMNS = (
    "line",
    "kind",
    "id",
    "split",
    "corpus",
    "episode",
    "channel",
    "start",
    "end",
    "hypothesis",
    "has_markup",
    "status",
)


def load_study(study: Study) -> tuple[Database, list[Finding]]:
    """The study's corpus in a new in-memory database."""
    db, inputs = connect(), find_inputs(study)
    return db, load_corpus(db, study, inputs)


def load_corpus(
    db: Database, study: Study, inputs: Inputs, reader: Reader = read, spill: Path | None = None
) -> list[Finding]:
    """Create `segments`, `texts` and `regions`. With `spill`, the text stays on disk in that folder."""
    if not inputs.corpus:
        raise InputError(
            "no corpus is given", "Name a reference file or folder, or `references` in the study"
        )
    findings = list(inputs.findings)
    further = further_columns(study)
    schema = pa.unify_schemas(
        [RECORD, pa.schema(dict.fromkeys([*further, "system", "show_name", "year"], pa.string()))]
    )
    seen = stack(db, "records", (reader(entry.file, findings) for entry in inputs.corpus), schema, spill)
    seen |= stack(db, "metadata", (reader(file, findings) for file in inputs.meta), schema, spill)
    _require_columns(study, further, seen)
    build_segments(db, inputs, study, further, seen, findings)
    if "system" in seen:
        _refuse_mixed_systems(db)
    db.execute(
        """create or replace view texts as
        select position as segment, reference, hypothesis, coalesce(has_markup, false) as has_markup from records"""
    )
    return findings


def load_hypotheses(
    db: Database,
    files: list[InputFile],
    findings: list[Finding],
    reader: Reader = read,
    spill: Path | None = None,
) -> str:
    """Make one system's files a relation, in place of the last system's, and return its name."""
    schema = pa.schema([RECORD.field(name) for name in HYPOTHESIS_COLUMNS])
    stack(db, "hypothesis_records", (reader(file, findings) for file in files), schema, spill)
    paths = [{"part": part, "file": str(file.path)} for part, file in enumerate(files)]
    put_rows(db, "hypothesis_files", {"part": "integer", "file": "varchar"}, paths)
    db.execute(
        """create or replace temp view hypotheses as
        select * exclude (part) replace (
            coalesce(kind, 'utterance') as kind, coalesce(has_markup, false) as has_markup
        )
        from hypothesis_records join hypothesis_files using (part)"""
    )
    return "hypotheses"


def further_columns(study: Study) -> list[str]:
    """The columns beyond the record's own that a setting names. No others are kept."""
    groups = [*study.by, *study.strata]
    named = [*groups, *study.completeness, *(expectation.column for expectation in study.expectations)]
    for name in named:
        if name in RESERVED_COLUMNS or (name in NOT_GROUPS and name in groups):
            raise InputError(
                f"a column named `{name}` cannot be used here", "Give it another name under `columns`"
            )
    return [name for name in dict.fromkeys(named) if name not in RECORD.names and name != "year"]


def _require_columns(study: Study, further: list[str], seen: set[str]) -> None:
    derived = {"gender", "role", "split", "corpus", "show", "year"}
    for name in dict.fromkeys([*study.by, *further]):
        if name not in seen | derived:
            known = ", ".join(sorted(seen - NOT_GROUPS))
            raise InputError(
                f"a setting names the column `{name}`, which neither the corpus nor its metadata has",
                f"Use one of {known}, or add the column with `--meta`",
            )


def _refuse_mixed_systems(db: Database) -> None:
    for clash in fetch_rows(
        db,
        """select file, line from records join corpus_files using (part)
        where coalesce(hypothesis, errors::varchar) is not null
            and "system" <> (select min("system") from records)
        order by position limit 1""",
    ):
        raise InputError(
            "the `system` column names several systems, whose rows would be pooled",
            "Give the corpus once, and each system's output in a file of its own with `--hyp`",
            **clash,
        )

"""Looks again at samples of the scored turns: a recount by jiwer, confusions and aligned examples."""

from collections import Counter

import pyarrow as pa

from voxparity.database import Database, put_rows
from voxparity.errors import InputError
from voxparity.scoring import align, count_errors, recount_with_jiwer
from voxparity.study.scoring import ScoringSettings
from voxparity.validation.rule import Check, place_of

RECOUNT_WORDS = 5_000
CONFUSION_WORDS = 50_000
CONFUSIONS_KEPT = 20
EXAMPLES_PER_SPEAKER = 2
LONGEST_EXAMPLE_WORDS = 300

CONFUSION_COLUMNS = dict.fromkeys(
    ("system", "split", "gender", "operation", "reference", "hypothesis"), "varchar"
) | {
    "count": "bigint",
    "sampled_words": "bigint",
}
EXAMPLE_COLUMNS = dict.fromkeys(("system", "split", "speaker", "gender", "episode"), "varchar") | {
    "steps": "struct(operation varchar, reference varchar, hypothesis varchar)[]"
}

CHOSEN = """
create or replace temp table chosen_turns as
with candidates as not materialized (
    select
        "system", segment, counts.words, counts.errors, split, speaker, gender, episode,
        -- Drawn by content where there is any, so that the order of rows and files changes nothing.
        hash(coalesce(id, speaker, line::varchar), start, counts.words, counts.errors) as draw
    from counts join segments using (segment)
    where outcome in ('scored', 'missing') and substitutions is not null
)
{query}
"""

PAIRS = """
with said as materialized (from texts semi join chosen_turns using (segment)),
heard as materialized (from counts semi join chosen_turns using ("system", segment))
select
    chosen_turns.*, outcome, reference, heard.hypothesis, has_markup, hypothesis_has_markup, hypothesis_is_normalized
from chosen_turns join said using (segment) join heard using ("system", segment)
order by "system", split, gender, speaker, draw, reference
"""

# Each turn is kept with the chance that gives about so many words for each group, and at least one turn.
SAMPLE = """
select candidates.* from candidates join (
    select {groups}, sum(words + 1) as total, min(draw) as first_draw from candidates group by all
) using ({groups})
where draw % 1000000 < 1e6 * {words} / total or draw = first_draw
"""


def cross_check(db: Database, settings: ScoringSettings) -> Check:
    """Compare Levenshtein totals with jiwer's, on a sample of each system's turns."""
    pairs = _pairs(db, SAMPLE.format(groups='"system"', words=RECOUNT_WORDS))
    plain = settings.model_copy(update={"alignment": "levenshtein"})
    # sclite's weights have no counterpart in jiwer, so those turns are first counted again without them.
    ours = (pairs if plain == settings else count_errors(pairs, plain))["errors"].to_pylist()
    theirs = recount_with_jiwer(pairs, plain)
    for segment, our_errors, their_errors in zip(pairs["segment"].to_pylist(), ours, theirs, strict=True):
        if our_errors != their_errors:
            place = place_of(db, segment)
            detail = f"jiwer counts {their_errors} errors where voxparity counts {our_errors}"
            error = InputError(
                detail, "This is a fault in voxparity: please report it with this row", **place
            )
            return Check("jiwer_agrees", "cross-check", True, False, detail, error=error)
    return Check(
        "jiwer_agrees", "cross-check", True, True, f"jiwer gives the same errors for {len(pairs):,} turns."
    )


def find_confusions(db: Database, settings: ScoringSettings) -> None:
    """Create `confusions`: each gender's most frequent errors in a sample."""
    chosen = SAMPLE.format(groups='"system", split, gender', words=CONFUSION_WORDS)
    pairs = _pairs(db, chosen)
    labels = pairs.select(["system", "split", "gender", "words"]).to_pylist()
    errors: dict[tuple[str, str, str], Counter[tuple[str, str | None, str | None]]] = {}
    words: Counter[tuple[str, str, str]] = Counter()
    for label, steps in zip(labels, align(pairs, settings), strict=True):
        group = label["system"], label["split"], label["gender"]
        words[group] += label["words"]
        errors.setdefault(group, Counter()).update(step for step in steps if step.operation != "match")
    rows = []
    for group, counted in errors.items():
        kept: Counter[str] = Counter()
        for step, count in sorted(
            counted.items(), key=lambda item: (-item[1], item[0][1] or "", item[0][2] or "")
        ):
            kept[step[0]] += 1
            if kept[step[0]] <= CONFUSIONS_KEPT:
                rows.append(dict(zip(CONFUSION_COLUMNS, (*group, *step, count, words[group]), strict=True)))
    put_rows(db, "confusions", CONFUSION_COLUMNS, rows)


def find_examples(db: Database, settings: ScoringSettings) -> None:
    """Create `examples`: the turns with the most errors of each speaker in `influential_speakers`."""
    chosen = f"""select * from candidates semi join influential_speakers using ("system", split, speaker, gender)
        where words <= {LONGEST_EXAMPLE_WORDS}
        qualify row_number() over (partition by "system", split, speaker, gender order by errors desc, draw)
            <= {EXAMPLES_PER_SPEAKER}"""
    pairs = _pairs(db, chosen)
    labels = pairs.select(list(EXAMPLE_COLUMNS)[:-1]).to_pylist()
    rows = [
        label | {"steps": [step._asdict() for step in steps]}
        for label, steps in zip(labels, align(pairs, settings), strict=True)
    ]
    put_rows(db, "examples", EXAMPLE_COLUMNS, rows)


def omit_text(db: Database) -> None:
    """Create `confusions` and `examples` with no rows."""
    put_rows(db, "confusions", CONFUSION_COLUMNS, [])
    put_rows(db, "examples", EXAMPLE_COLUMNS, [])


def _pairs(db: Database, query: str) -> pa.Table:
    """The texts of the turns that `query` picks from `candidates`."""
    db.execute(CHOSEN.format(query=query))
    return db.sql(PAIRS).to_arrow_table()

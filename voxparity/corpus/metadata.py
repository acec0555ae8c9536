"""Joins `--meta` tables to the corpus."""

from collections import Counter, defaultdict
from collections.abc import Callable

from voxparity.corpus.metadata_keys import Join, plan_joins
from voxparity.database import Database, fetch_rows, fetch_value, identifier, literal, put_rows
from voxparity.errors import InputError
from voxparity.findings import Finding

LABELS = (
    *("split", "corpus", "show", "show_name", "episode", "speaker", "gender"),
    *("role", "speech_type", "medium", "date", "year"),
)
# These describe one turn, so only a table keyed on `id` can give them.
MEASURES = ("start", "end", "duration", "words", "errors")
# A person can be heard in many places, so a table of speakers fills these in but never moves a turn.
PLACES = ("split", "corpus", "show", "episode")


def join_metadata(
    db: Database, corpus: str, files: list[str], further: list[str], findings: list[Finding]
) -> str:
    """Returns `corpus` with the values of the view `metadata`, as a subquery.

    Finer tables come first: they may supply a coarser one's key, and their values win.
    """
    put_rows(
        db,
        "metadata_files",
        {"part": "integer", "file": "varchar"},
        [{"part": n, "file": f} for n, f in enumerate(files)],
    )
    overrides: dict[str, list[str]] = defaultdict(list)
    matches: Counter[int] = Counter()

    def value(column: str) -> str:
        return f"coalesce({', '.join([*overrides[column], f'corpus.{identifier(column)}'])})"

    joined = f"{corpus} as corpus"
    for number, join in enumerate(plan_joins(db, corpus, files)):
        name = f"metadata_{number}"
        columns = _collapse(db, name, join, further, files)
        joined += f" left join {name} on {_condition(name, join, value)}"
        matches += _count_matches(db, name, joined, files)
        for column in columns:
            given = f"{name}.{identifier(column)}"
            if column == "audio" or (join.keys[0] == "speaker" and column in PLACES):
                given = f"if({_is_unstated(column)}, {given}, null)"
            findings.extend(_changes(db, joined, column, given))
            overrides[column].append(given)
    findings.extend(_describe_matches(db, matches, corpus, files))
    replaced = ", ".join(f"{value(column)} as {identifier(column)}" for column in list(overrides))
    return f"(select corpus.* replace ({replaced}) from {joined})" if replaced else corpus


def _is_unstated(column: str) -> str:
    return f"(corpus.{identifier(column)} is null or list_contains(corpus.derived, {literal(column)}))"


def _condition(name: str, join: Join, value: Callable[[str], str]) -> str:
    conditions = [f"{value(key)} = {name}.{identifier(key)}" for key in join.keys if key != "split"]
    if "split" in join.keys:
        # References that state no split are whichever the table calls its evaluation set.
        is_evaluation = f"{_is_unstated('split')} and {name}.split <> 'train'"
        conditions.append(f"({value('split')} = {name}.split or {is_evaluation})")
    return " and ".join(conditions)


def _collapse(db: Database, name: str, join: Join, further: list[str], files: list[str]) -> list[str]:
    """Create `name` with one row a key, and return the columns that it fills."""
    key = join.keys[0]
    wanted = [
        *LABELS,
        *further,
        *(MEASURES if key == "id" else ()),
        *(["audio"] if key in ("id", "episode") else []),
    ]
    keys, rows = ", ".join(map(identifier, join.keys)), f"(from metadata_rows where {join.rows})"
    counts = ", ".join(f"count({identifier(c)}) as {identifier(c)}" for c in wanted if c not in join.keys)
    columns = [column for column, count in fetch_rows(db, f"select {counts} from {rows}")[0].items() if count]
    for column in columns:
        clashes = fetch_rows(
            db,
            f"""select arg_max(part, position) as part, arg_max(line, position) as line, {keys},
                min({identifier(column)}) as _one, max({identifier(column)}) as _other
            from {rows} group by {keys} having _one <> _other order by 1, 2 limit 1""",
        )
        for clash in clashes:
            raise InputError(
                f"{key} {clash[key]!r} has `{column}` both {clash['_one']} and {clash['_other']}",
                "Keep one value for it, or tell them apart by a column that the corpus has, such as `episode`",
                files[clash["part"]],
                clash["line"],
            )
    values = "".join(f", min({column}) as {column}" for column in map(identifier, columns))
    db.execute(
        f"""create or replace temp table {name} as
        select {keys}, list(distinct part) as _parts{values} from {rows} group by {keys}"""
    )
    return columns


def _count_matches(db: Database, name: str, joined: str, files: list[str]) -> Counter[int]:
    """How many turns each file describes. No turn may be described by two rows, which would double it."""
    for twice in fetch_rows(
        db,
        f"""select min({name}._parts[1]) as part, min(corpus.file) as file, min(corpus.line) as line
        from {joined} where {name}._parts is not null group by corpus.position having count(*) > 1
        order by corpus.position limit 1""",
    ):
        cause = f"rows of several splits fit line {twice['line']} of {twice['file']}, which states none"
        raise InputError(cause, "Give the corpus a `split` column", files[twice["part"]])
    matched = f"select unnest({name}._parts) as part from {joined} where corpus.kind = 'speech'"
    return Counter(dict(db.execute(f"select part, count(*) from ({matched}) group by part").fetchall()))


def _describe_matches(db: Database, matches: Counter[int], corpus: str, files: list[str]) -> list[Finding]:
    turns = fetch_value(db, f"select count(*) from {corpus} where kind = 'speech'")
    findings = []
    for table in fetch_rows(
        db,
        """select part, min(coalesce(id, speaker, episode, "show")) as key
        from metadata_rows group by part order by part""",
    ):
        if turns and not matches[table["part"]]:
            raise InputError(
                f"no key of this table, such as {table['key']!r}, occurs in the corpus",
                "Spell its keys as the corpus does, and name its key column after what it lists: "
                "`id` for utterances, `speaker`, `episode` or `show`",
                files[table["part"]],
            )
        if (unmatched := turns - matches[table["part"]]) > 0:
            message = "Turns that this table does not list take nothing from it."
            findings.append(Finding("info", "metadata_unmatched", message, unmatched, files[table["part"]]))
    return findings


def _changes(db: Database, joined: str, column: str, given: str) -> list[Finding]:
    """Where a table contradicts the corpus, or takes references out of scoring."""
    stated = f"corpus.{identifier(column)}"
    kinds = {
        "metadata_contradiction": (
            f"not {_is_unstated(column)} and {stated}::varchar <> 'unknown'",
            f"The metadata contradict the corpus on `{column}`, and the metadata's value is used.",
        )
    }
    if column == "split":
        message = "The metadata put reference turns in the training split, so they are not scored."
        kinds["moved_to_training"] = (f"{given} = 'train'", message)
    return [
        Finding("warning", code, message, **place)
        for code, (condition, message) in kinds.items()
        for place in fetch_rows(
            db,
            f"""select count(*) as count, arg_min(corpus.file, corpus.position) as file,
                arg_min(corpus.line, corpus.position) as line,
                arg_min({stated} || ' became ' || {given}, corpus.position) as example
            from {joined} where corpus.kind = 'speech' and {stated} <> {given} and {condition}
            having count(*) > 0""",
        )
    ]


def refuse_shared_placeholders(db: Database) -> None:
    """A row for `SPEAKER_00` cannot describe the different people whom that label means in each episode."""
    for row in fetch_rows(
        db,
        """select speaker, file, line from metadata_rows join metadata_files using (part)
        where id is null and episode is null and speaker in (
            select label from speakers group by split, label having count(distinct speaker) > 1
        )
        order by position limit 1""",
    ):
        raise InputError(
            f"{row.pop('speaker')!r} is a different person in each episode, and this row does not say which",
            "Add an `episode` column, or list the label under `global_speakers` if it is one person",
            **row,
        )

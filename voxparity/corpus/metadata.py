"""Joins `--meta` tables to the corpus."""

from collections import defaultdict
from dataclasses import dataclass

from voxparity.database import Database, fetch_rows, fetch_value, identifier
from voxparity.errors import InputError
from voxparity.findings import Finding

KEYS = ("id", "speaker", "episode", "show")
LABELS = (
    "split",
    "corpus",
    "show",
    "episode",
    "speaker",
    "gender",
    "role",
    "speech_type",
    "medium",
    "date",
    "audio",
    "show_name",
)
# These describe one turn, so only a table keyed on `id` can give them.
MEASURES = ("start", "end", "duration", "words", "errors")


@dataclass(frozen=True)
class _Tables:
    """The metadata files that share their keys."""

    keys: tuple[str, ...]
    parts: list[int]
    files: list[str]


def join_metadata(
    db: Database, corpus: str, files: list[str], further: list[str], findings: list[Finding]
) -> str:
    """Returns `corpus` with the values of the view `metadata`, as a subquery.

    Finer tables come first: they may supply a coarser one's key, and their values win.
    """
    overrides: dict[str, list[str]] = defaultdict(list)

    def value(column: str) -> str:
        return f"coalesce({', '.join([*overrides[column], f'corpus.{identifier(column)}'])})"

    joined = f"{corpus} as corpus"
    for number, tables in enumerate(_group_by_keys(db, files, corpus)):
        name = f"metadata_{number}"
        wanted = [*LABELS, *further, *(MEASURES if "id" in tables.keys else ())]
        columns = _collapse(
            db, name, tables, [column for column in wanted if column not in tables.keys], files
        )
        condition = _condition(db, name, joined, {key: value(key) for key in tables.keys})
        joined += f" left join {name} on {condition}"
        _report(db, name, joined, tables, columns, findings)
        for column in columns:
            overrides[column].append(f"{name}.{identifier(column)}")
    replaced = ", ".join(f"{value(column)} as {identifier(column)}" for column in overrides)
    return f"(select corpus.* replace ({replaced}) from {joined})" if replaced else corpus


def _group_by_keys(db: Database, files: list[str], corpus: str) -> list[_Tables]:
    counts = ", ".join(f"count({key}) as {key}" for key in map(identifier, KEYS))
    available = {key for key, count in fetch_rows(db, f"select {counts} from {corpus}")[0].items() if count}
    profiles = fetch_rows(
        db,
        f"""select part, {counts}, count(distinct speaker) as speakers,
            count(distinct (speaker, "show")) filter (speaker is not null) as speaker_shows
        from metadata where kind is distinct from 'region' group by part order by part""",
    )
    for profile in profiles:
        held = [key for key in KEYS if profile[key]]
        if not held:
            raise InputError(
                "the table has no `id`, `speaker`, `episode` or `show` column to join on",
                "Rename its key column, or name it under `columns` in a study file",
                files[profile["part"]],
                1,
            )
        profile["held"] = held
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for key in KEYS:
        for profile in profiles:
            if (
                "keys" not in profile
                and key in profile["held"]
                and (key in available or key == profile["held"][-1])
            ):
                profile["keys"] = (key, *_narrowing_key(key, profile, available))
                groups[profile["keys"]].append(profile["part"])
                available |= set(profile["held"])
    return [_Tables(keys, parts, [files[part] for part in parts]) for keys, parts in groups.items()]


def _narrowing_key(key: str, profile: dict[str, int], available: set[str]) -> tuple[str, ...]:
    """A speaker table may have a row for each of a speaker's episodes or shows."""
    if key == "speaker" and profile["episode"] == profile["speaker"] and "episode" in available:
        return ("episode",)
    if key == "speaker" and profile["speaker_shows"] > profile["speakers"] and "show" in available:
        return ("show",)
    return ()


def _collapse(db: Database, name: str, tables: _Tables, wanted: list[str], files: list[str]) -> list[str]:
    """Create `name` with one row a key, and return the columns that it fills."""
    keys = ", ".join(map(identifier, tables.keys))
    rows = f"""(select * replace (nullif(gender, 'unknown') as gender) from metadata
        where part in ({", ".join(map(str, tables.parts))}) and {identifier(tables.keys[0])} is not null)"""
    counts = ", ".join(f"count({column}) as {column}" for column in map(identifier, wanted))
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
                f"{tables.keys[0]} {clash[tables.keys[0]]!r} has `{column}` both {clash['_one']} and {clash['_other']}",
                "Keep one value for it",
                files[clash["part"]],
                clash["line"],
            )
    values = "".join(f", min({column}) as {column}" for column in map(identifier, columns))
    db.execute(f"create or replace temp table {name} as select {keys}{values} from {rows} group by {keys}")
    return columns


def _condition(db: Database, name: str, joined: str, keys: dict[str, str]) -> str:
    """Match keys as written or, where that finds more rows and stays unambiguous, as bare audio names."""
    exact = " and ".join(f"{value} = {name}.{identifier(key)}" for key, value in keys.items())
    [(key, value), *others] = keys.items()
    if others or key not in ("id", "episode"):
        return exact
    bare = f"bare_name({value}) = bare_name({name}.{key})"
    is_unambiguous = fetch_value(
        db,
        f"""select (select count(*) = count(distinct bare_name({key})) from {name})
        and (select count(distinct {value}) = count(distinct bare_name({value})) from {joined})""",
    )
    # Ids that differ only by folder on the two sides name different recordings.
    both_have_folders = rf"regexp_matches({value}, '[/\\]') and regexp_matches({name}.{key}, '[/\\]')"
    has_exact = fetch_value(db, f"select count(*) > 0 from {joined} join {name} on {exact}")
    if not is_unambiguous:
        return exact
    return f"{bare} and ({exact} or not ({both_have_folders}))" if has_exact else bare


def _report(
    db: Database, name: str, joined: str, tables: _Tables, columns: list[str], findings: list[Finding]
) -> None:
    key = identifier(tables.keys[0])
    speech = f"from {joined} where corpus.kind = 'speech'"
    matched, unmatched = db.execute(
        f"select count({name}.{key}), count(*) - count({name}.{key}) {speech}"
    ).fetchall()[0]
    if unmatched and not matched:
        raise InputError(
            f"no `{tables.keys[0]}` of this table, such as {fetch_value(db, f'select min({key}) from {name}')!r},"
            " occurs in the corpus",
            "Spell its keys as the corpus does, and name its key column after what it lists: "
            "`id` for utterances, `speaker`, `episode` or `show`",
            tables.files[0],
        )
    if unmatched:
        message = f"Turns whose `{tables.keys[0]}` this table lacks take nothing from it."
        findings.append(Finding("info", "metadata_unmatched", message, unmatched, tables.files[0]))
    if not columns:
        message = "This table has no column that the audit uses. Name one with `columns` or `by`."
        findings.append(Finding("warning", "metadata_unused", message, 1, tables.files[0]))
    for column in columns:
        stated, given = f"corpus.{identifier(column)}", f"{name}.{identifier(column)}"
        message = f"The metadata contradict the corpus on `{column}`, and the metadata's value is used."
        findings.extend(
            Finding("warning", "metadata_contradiction", message, **place)
            for place in fetch_rows(
                db,
                f"""select count(*) as count, arg_min(corpus.file, corpus.position) as file,
                    arg_min(corpus.line, corpus.position) as line,
                    arg_min({stated} || ' became ' || {given}, corpus.position) as example
                {speech} and {stated} <> {given} and {stated}::varchar <> 'unknown'
                    and not list_contains(corpus.derived, ?)
                having count(*) > 0""",
                column,
            )
        )

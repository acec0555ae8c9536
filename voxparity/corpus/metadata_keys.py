"""Works out what each `--meta` table is joined on."""

from dataclasses import dataclass

from voxparity.corpus.spellings import respell
from voxparity.database import Database, fetch_rows, fetch_value, identifier
from voxparity.errors import InputError

KEYS = ("id", "speaker", "episode", "show")
# Coarser columns that tell apart the rows of a repeated key.
QUALIFIERS = {
    "id": ("split", "corpus", "episode"),
    "speaker": ("episode", "show", "corpus", "split"),
    "episode": ("show", "corpus", "split"),
    "show": ("corpus", "split"),
}
COLUMNS = (*KEYS, "split", "corpus")


@dataclass(frozen=True)
class Join:
    """The `rows` of `metadata_rows`, as a condition, that are joined on `keys`."""

    keys: tuple[str, ...]
    rows: str


def plan_joins(db: Database, corpus: str, files: list[str]) -> list[Join]:
    """Create `metadata_rows`, and return its joins with the finest first."""
    db.execute(
        """create or replace temp table metadata_rows as
        select * replace (nullif(gender, 'unknown') as gender), null::varchar as _audio_name
        from metadata where kind is distinct from 'region'"""
    )
    available = _filled(db, corpus, "true")
    parts = [
        part for (part,) in db.execute("select distinct part from metadata_rows order by part").fetchall()
    ]
    for part in parts:
        _use_corpus_names(db, corpus, f"part = {part}")
    held = {part: _filled(db, "metadata_rows", f"part = {part}") for part in parts}
    conditions: dict[tuple[str, ...], list[str]] = {}
    for key in KEYS:
        for part, columns in list(held.items()):
            if key in columns and (key in available or not columns & set(KEYS[KEYS.index(key) + 1 :])):
                for keys, rows in _ways_to_join(db, part, key, columns & available):
                    conditions.setdefault(keys, []).append(rows)
                available |= held.pop(part)
    for part in held:
        raise InputError(
            "the table has no `id`, `speaker`, `episode` or `show` column to join on",
            "Rename its key column, or name it under `columns` in a study file",
            files[part],
            1,
        )
    order = sorted(conditions, key=lambda keys: (KEYS.index(keys[0]), -len(keys), keys))
    return [Join(keys, " or ".join(conditions[keys])) for keys in order]


def _filled(db: Database, relation: str, rows: str) -> set[str]:
    counts = ", ".join(f"count({column}) as {column}" for column in map(identifier, COLUMNS))
    return {
        name
        for name, count in fetch_rows(db, f"select {counts} from {relation} where {rows}")[0].items()
        if count
    }


def _use_corpus_names(db: Database, corpus: str, rows: str) -> None:
    """A table's `id` or `file` may name utterances, their audio, episodes or speakers: the first that it fits."""
    held = _filled(db, "metadata_rows", rows)
    if "id" in held and not respell(db, "metadata_rows", rows, "id", corpus, "id", "id"):
        _reinterpret_ids(db, corpus, rows, held)
    elif held >= {"id", "speaker"}:
        _refuse_row_numbers(db, corpus, rows)
    if "episode" in held:
        respell(db, "metadata_rows", rows, "episode", corpus, "episode", "episode")
    if "speaker" in held:
        # Results show a local speaker as EPISODE/LABEL, and people copy that.
        db.execute(
            f"""update metadata_rows set episode = known.episode, speaker = known.label
            from (select distinct episode, speaker as label from {corpus}) as known
            where {rows} and speaker = known.episode || '/' || known.label"""
        )


def _reinterpret_ids(db: Database, corpus: str, rows: str, held: set[str]) -> None:
    if "episode" not in held and respell(db, "metadata_rows", rows, "id", corpus, "episode", "episode"):
        db.execute(
            f"update metadata_rows set episode = coalesce(episode, id), id = null, audio = null where {rows}"
        )
    elif respell(db, "metadata_rows", rows, "id", corpus, "audio", "_audio_name"):
        db.execute(
            f"""update metadata_rows set id = known.id, audio = null
            from (select audio as name, min(id) as id from {corpus} group by all having count(*) = 1) as known
            where {rows} and _audio_name = known.name and known.id is not null"""
        )
    elif held & {"speaker", "episode", "show"}:
        db.execute(f"update metadata_rows set id = null where {rows}")
    elif fetch_value(
        db, f"select count(*) from metadata_rows where {rows} and id in (select speaker from {corpus})"
    ):
        db.execute(f"update metadata_rows set speaker = id, id = null where {rows}")


def _refuse_row_numbers(db: Database, corpus: str, rows: str) -> None:
    """A list of speakers whose rows are numbered would otherwise be joined to utterances with those numbers."""
    for row in fetch_rows(
        db,
        rf"""with listed as (from metadata_rows where {rows})
        select min(part) as part from listed
        having count(*) > 1 and count(distinct speaker) = count(*) and bool_and(regexp_full_match(id, '\d+'))
            and exists (from listed join {corpus} as turns using (id) where listed.speaker <> turns.speaker)""",
    ):
        raise InputError(
            "the table lists each speaker once, so its `id` could number its rows or name utterances",
            'Remove that column or set `columns: {id: ""}`; to correct utterances, correct the corpus',
            fetch_value(db, "select file from metadata_files where part = ?", row["part"]),
        )


def _ways_to_join(db: Database, part: int, key: str, shared: set[str]) -> list[tuple[tuple[str, ...], str]]:
    """Rows that leave a qualifier blank apply wherever no fuller row does."""
    rows = f"part = {part} and {identifier(key)} is not null"
    qualifiers = [name for name in QUALIFIERS[key] if name in shared and _qualifies(db, rows, key, name)]
    if not qualifiers:
        return [((key,), f"({rows})")]
    is_qualified = " and ".join(f"{identifier(name)} is not null" for name in qualifiers)
    return [
        ((key, *qualifiers), f"({rows} and {is_qualified})"),
        ((key,), f"({rows} and not ({is_qualified}))"),
    ]


def _qualifies(db: Database, rows: str, key: str, qualifier: str) -> bool:
    if (key, qualifier) == ("speaker", "episode"):
        return True
    if (key, qualifier) == ("id", "split"):
        return bool(
            fetch_value(db, "select count(*) > 0 from stated where not list_contains(derived, 'split')")
        )
    return bool(
        fetch_value(
            db,
            f"""select count(*) > 0 from (
                select 1 from metadata_rows where {rows}
                group by {identifier(key)} having count(distinct {identifier(qualifier)}) > 1
            )""",
        )
    )

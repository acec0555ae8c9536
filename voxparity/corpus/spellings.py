"""Rewrites a side table's ids and episode names as the corpus writes them."""

from voxparity.database import Database, fetch_value

# Names pair up when each is alone in its spelling: first with its last folder, then without any. Once some
# names agree on their folders, two different folders mean two different recordings.
PAIRS = r"""
create or replace temp table respelled as
with ours as (select distinct {ours} as name from {corpus}),
theirs as (select distinct {theirs} as name from {table} where {rows}),
spelt as (
    select *, bare_name(name) as bare, regexp_extract(name, '([^/\\]*)[/\\][^/\\]*$', 1) as folder,
        count(*) over (partition by is_ours, bare, folder) = 1 as is_alone_in_folder,
        count(*) over (partition by is_ours, bare) = 1 as is_alone
    from (select true as is_ours, name from ours union all select false, name from theirs) where name is not null
),
pairs as (
    select theirs.name as written, ours.name, ours.folder = theirs.folder as is_same_folder,
        '' in (ours.folder, theirs.folder) as lacks_folder, ours.is_alone and theirs.is_alone as is_alone,
        ours.is_alone_in_folder and theirs.is_alone_in_folder as is_alone_in_folder
    from (from spelt where is_ours) as ours join (from spelt where not is_ours) as theirs using (bare)
    where ours.folder = theirs.folder or ours.is_alone and theirs.is_alone
)
select written, name from pairs
qualify written = name or is_same_folder and is_alone_in_folder
    or is_alone and (lacks_folder or not bool_or(is_same_folder and not lacks_folder) over ())
"""


def respell(db: Database, table: str, rows: str, theirs: str, corpus: str, ours: str, into: str) -> bool:
    """In the `rows` of `table`, set `into` to the corpus's `ours` wherever `theirs` names it. Says if any does."""
    unmatched = f"{rows} and {theirs} not in (select {ours} from {corpus} where {ours} is not null)"
    if theirs == into and not fetch_value(db, f"select count({theirs}) from {table} where {unmatched}"):
        return bool(fetch_value(db, f"select count({theirs}) from {table} where {rows}"))
    db.execute(PAIRS.format(table=table, rows=rows, theirs=theirs, corpus=corpus, ours=ours))
    update = f"update {table} set {into} = respelled.name from respelled where {rows} and {theirs} = written"
    return bool(fetch_value(db, update))

"""Takes names out of what an audit publishes."""

from dataclasses import replace
from typing import Any

from voxparity.database import Database
from voxparity.findings import Finding

# Settings that can quote names, words or paths. Only whether they are set is kept.
PRIVATE_SETTINGS = (
    *("references", "train", "meta", "systems_folder", "glm", "values", "patterns", "replacements"),
    *("not_people", "local_speakers", "global_speakers", "expectations", "baselines", "tiers"),
)

# Numbered by amount of speech, since alphabetical order would hint at the names.
PSEUDONYMS = """
create or replace table {column}_pseudonyms as
select
    {column} as original,
    printf('{column}_%04d', row_number() over (order by count(*) desc, md5({column}))) as pseudonym
from segments where {column} is not null group by {column}
"""

ANONYMOUS_SEGMENTS = """
select segments.* replace (
    speakers.pseudonym as speaker, episodes.pseudonym as episode,
    if("show" = episode, episodes.pseudonym, "show") as "show",
    null::varchar as id, null::varchar as file, null::varchar as audio
)
from segments
left join speaker_pseudonyms as speakers on speakers.original = speaker
left join episode_pseudonyms as episodes on episodes.original = episode
"""


def label_segments(db: Database, is_anonymous: bool) -> None:
    """Create `labelled_segments`, which is all that dbt and the steps after it see of the corpus."""
    if is_anonymous:
        for column in ("speaker", "episode"):
            db.execute(PSEUDONYMS.format(column=column))
    db.execute(
        f"create or replace view labelled_segments as {ANONYMOUS_SEGMENTS if is_anonymous else 'from segments'}"
    )


def anonymise(run: dict[str, Any], findings: list[Finding]) -> tuple[dict[str, Any], list[Finding]]:
    """Number the files, whose names may be people's, and drop the examples and settings that quote the data."""
    numbers = {file["path"]: f"file_{number:03}" for number, file in enumerate(run["inputs"], 1)}
    inputs = [file | {"path": numbers[file["path"]]} for file in run["inputs"]]
    settings = run["settings"] | {name: bool(run["settings"][name]) for name in PRIVATE_SETTINGS}
    settings["systems"] = list(run["settings"]["systems"])
    return (
        run | {"inputs": inputs, "settings": settings},
        [replace(finding, file=numbers.get(finding.file), example=None) for finding in findings],
    )

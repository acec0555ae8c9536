"""Writes a first study file, with comments on what the corpus holds."""

import os
import textwrap
from pathlib import Path
from typing import Any

import yaml

from voxparity.corpus.inputs import Inputs, find_inputs
from voxparity.corpus.loading import load_corpus
from voxparity.database import connect, fetch_rows
from voxparity.errors import InputError
from voxparity.readers import read
from voxparity.records import RECORD
from voxparity.study.model import Study
from voxparity.study.sources import Source

FILES_SAMPLED = 20
MOST_GROUPS = 20

EXAMPLES: dict[str, Any] = {
    "title": "Gender in our corpus",
    "systems": {"baseline": "hypotheses/baseline.ctm"},
    "systems_folder": "hypotheses",
    "train": ["train"],
    "meta": ["speakers.csv"],
    "encoding": "cp1252",
    "columns": {"speaker": "talker"},
    "values": {"gender": {"1": "female", "2": "male"}},
    "patterns": {"episode": "^(?P<show>[^_]+)_"},
    "not_people": ["music"],
    "normalize": "auto",
    "by": ["age"],
    "margin": 2,
    "fail_above": 5,
    "completeness": {"gender": 0.9},
    "expectations": [
        {"type": "expect_column_values_to_be_between", "column": "duration", "arguments": {"max_value": 600}}
    ],
    "anonymize": True,
    "schedule": "0 2 * * *",
    "watch": True,
}

CONTENTS = """
select
    split, count(*) as turns, count(distinct speaker) as speakers, count(distinct episode) as episodes,
    count(distinct "show") as shows, count_if(gender <> 'unknown') as gendered, count(duration) as timed,
    count_if(has_reference) as transcribed
from segments where kind = 'speech' group by split order by split
"""


def write_draft(study: Study, path: Path) -> InputError | None:
    """Returns what must be settled before the study runs, which the file also notes."""
    if path.exists():
        raise InputError("this file exists already", "Choose another name with `-o`", path)
    inputs = find_inputs(study)
    try:
        notes, groups, problem = _contents(study, inputs), _groups(inputs), None
    except InputError as error:
        notes, groups, problem = [f"To settle first: {error}"], [], error
    given: dict[str, Any] = {
        name: _relative(getattr(study, name), path) for name in ("references", "train", "meta")
    }
    given["systems"] = {name: _relative(system, path) for name, system in study.systems.items()}
    settings = {name: value for name, value in (given | {"encoding": study.encoding}).items() if value}
    suggestions = {name: example for name, example in EXAMPLES.items() if name not in settings}
    sections = [
        _comment(["A voxparity study. Paths start at this file's folder, or at --data.", *notes]),
        *(_entry(name, value) for name, value in settings.items()),
        *(
            _entry(name, value, "#")
            for name, value in (suggestions | ({"by": groups} if groups else {})).items()
        ),
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(sections), encoding="utf-8")
    return problem


def _contents(study: Study, inputs: Inputs) -> list[str]:
    db = connect()
    load_corpus(db, study, inputs)
    return [
        "Split {split}: {turns:,} turns, {speakers:,} speakers, {episodes:,} episodes and {shows:,} shows; "
        "{gendered:,} turns have a gender, {timed:,} a duration and {transcribed:,} a transcript.".format_map(
            row
        )
        for row in fetch_rows(db, CONTENTS)
    ]


def _groups(inputs: Inputs) -> list[str]:
    """Further columns with few enough values to be compared."""
    groups: dict[str, None] = {}
    for file in [*(entry.file for entry in inputs.corpus[:FILES_SAMPLED]), *inputs.meta]:
        for batch in read(file, []):
            further = (name for name in batch.column_names if name not in RECORD.names)
            groups |= {
                name: None for name in further if 1 < len(batch[name].drop_null().unique()) <= MOST_GROUPS
            }
            break
    return list(groups)


def _relative(sources: list[Source] | Any, study_file: Path) -> list[str]:
    return [os.path.relpath(source.path, study_file.absolute().parent) for source in sources]


def _entry(name: str, value: Any, prefix: str = "") -> str:
    text = yaml.safe_dump({name: value}, allow_unicode=True, sort_keys=False)
    return _comment([Study.model_fields[name].description or ""]) + textwrap.indent(text, prefix)


def _comment(paragraphs: list[str]) -> str:
    printable = ("".join(sign if sign.isprintable() else " " for sign in text) for text in paragraphs)
    return "".join(f"# {line}\n" for text in printable for line in textwrap.wrap(text, 100))

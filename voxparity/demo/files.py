"""Writes the synthetic corpus as the tables and study file that a user would have."""

import csv
from collections.abc import Sequence
from pathlib import Path
from random import Random

import yaml

from voxparity.demo.broadcasts import EVALUATION, SHOWS, TRAINING, Turn, broadcast, cast_presenters
from voxparity.demo.systems import PLANTED_GAPS, mishear

NOTICE = "# Synthetic: every show, speaker, sentence and error here was generated from a seed.\n"


def write_demo(folder: Path, seed: int = 2019) -> Path:
    """Write the corpus into `folder` and return its study file. The same seed gives the same bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    random = Random(seed)
    presenters = cast_presenters(random)
    training = list(broadcast(random, TRAINING, presenters))
    evaluation = list(broadcast(random, EVALUATION, presenters))
    shows = [{"show": show.name, "medium": show.medium, "speech_type": show.speech_type} for show in SHOWS]
    references = [_describe(turn) | {"reference": turn.text} for turn in evaluation]
    study = {
        "title": "Synthetic French broadcasts",
        "synthetic": True,
        "references": [_write_table(folder, "evaluation", references)],
        "train": [_write_table(folder, "training", [_describe(turn) for turn in training])],
        "meta": [_write_table(folder, "shows", shows)],
        "systems": {
            system: _write_table(
                folder,
                system,
                [{"id": turn.id, "hypothesis": mishear(random, turn, system)} for turn in evaluation],
            )
            for system in PLANTED_GAPS
        },
    }
    path = folder / "study.yaml"
    path.write_text(NOTICE + yaml.safe_dump(study, sort_keys=False), encoding="utf-8")
    return path


def _describe(turn: Turn) -> dict[str, str]:
    return {
        "id": turn.id,
        "corpus": "synthetic",
        "show": turn.show.name,
        "episode": turn.episode,
        "date": turn.date.isoformat(),
        "speaker": turn.speaker.label,
        "gender": turn.speaker.gender,
        "age": turn.speaker.age,
        "start": str(turn.start),
        "end": str(turn.end),
    }


def _write_table(folder: Path, name: str, rows: Sequence[dict[str, str]]) -> str:
    path = folder / f"synthetic_{name}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    return path.name

"""Small corpora, and ways to run the real command."""

import csv
import random
import subprocess
import sys
from pathlib import Path

from voxparity.corpus.loading import load_study
from voxparity.database import fetch_rows
from voxparity.study.arguments import study_from_arguments

ROOT = Path(__file__).resolve().parents[1]
VOXPARITY = Path(sys.executable).with_name("voxparity")
WORDS = ["le", "la", "radio", "journal", "matin", "est", "dans", "une", "ville", "pour", "nous", "avec"]


def write(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def read_rows(path):
    with path.open(newline="", encoding="utf-8-sig") as stream:
        return list(csv.DictReader(stream))


def turns(episode="one", speakers=24, seed=0):
    """Two turns for each speaker, of whom every other one is a woman."""
    draw = random.Random(f"{episode}{seed}")
    return [
        {
            "id": f"{episode}_{number}",
            "show": "news",
            "episode": episode,
            "speaker": f"person_{number % speakers}",
            "gender": ("female", "male")[number % 2],
            "start": 10 * number,
            "end": 10 * number + draw.randint(2, 9),
            "reference": " ".join(draw.choices(WORDS, k=draw.randint(10, 20))),
        }
        for number in range(2 * speakers)
    ]


def hypotheses(rows, women=0.2, men=0.2, seed=0):
    """Each word is wrong with its speaker's gender's chance."""
    draw = random.Random(seed)
    chances = {"female": women, "male": men}
    return [
        {
            "id": row["id"],
            "hypothesis": " ".join(
                "autre" if draw.random() < chances[row["gender"]] else word
                for word in row["reference"].split()
            ),
        }
        for row in rows
    ]


def load(*references, **settings):
    """The rows of `segments`, and the findings by their code."""
    db, findings = load_study(study_from_arguments(list(references), **settings))
    return fetch_rows(db, "from segments order by segment"), {finding.code: finding for finding in findings}


def command(*arguments, status=0, **options):
    process = subprocess.run([VOXPARITY, *map(str, arguments)], capture_output=True, text=True, **options)
    assert process.returncode == status, process.stderr
    assert "Traceback" not in process.stderr
    return process


def published(folder):
    """The bytes of every file that a user sees in an output folder."""
    paths = (path for path in folder.rglob("*") if ".voxparity" not in path.parts and path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def result_tables(folder):
    """The published tables, less those that tell of earlier runs."""
    tables = (path for path in (folder / "tables").glob("*.csv") if "history" not in path.name)
    return {path.name: path.read_text(encoding="utf-8") for path in tables}

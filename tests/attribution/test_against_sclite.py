"""STM and CTM files, from reading to counting, against NIST's own program."""

import random
import re
import subprocess
from collections import Counter

import pyarrow as pa
import pytest

from voxparity.corpus.inputs import find_inputs
from voxparity.corpus.loading import load_study
from voxparity.evaluation.systems import resolve_scoring, score_system
from voxparity.study.model import Study

SCORES = re.compile(r"^id: \((\S*)-\d+\)$.*?^Scores: \(#C #S #D #I\) (\d+) (\d+) (\d+) (\d+)", re.M | re.S)


def sclite_counts(sctk, stm, ctm):
    arguments = [
        sctk,
        "sclite",
        "-r",
        stm,
        "stm",
        "-h",
        ctm,
        "ctm",
        "-D",
        "-F",
        "-f",
        "0",
        "-o",
        "pra",
        "stdout",
    ]
    report = subprocess.run(arguments, capture_output=True, check=True, text=True, errors="replace").stdout
    counts = Counter()
    for speaker, *figures in SCORES.findall(report):
        correct, substitutions, deletions, insertions = map(int, figures)
        counts[speaker, "words"] += correct + substitutions + deletions
        counts[speaker, "substitutions"] += substitutions
        counts[speaker, "deletions"] += deletions
        counts[speaker, "insertions"] += insertions
    return +counts


def our_counts(stm, ctm):
    study = Study(references=[stm], systems={"asr": [ctm]}, alignment="sclite")
    db, findings = load_study(study)
    files = find_inputs(study).systems["asr"]
    rows = pa.concat_tables(score_system(db, "asr", files, resolve_scoring(db, study), findings)).to_pylist()
    lines = stm.read_text().splitlines()
    line_of = dict(db.sql("select segment, line from segments").fetchall())
    counts = Counter()
    for row in rows:
        speaker = lines[line_of[row["segment"]] - 1].split()[2].lower()
        for name in ("words", "substitutions", "deletions", "insertions"):
            counts[speaker, name] += row[name]
    return +counts


@pytest.mark.parametrize(
    ("stm", "ctm"),
    [
        ("sctk/sclite/lvc_ref.stm", "sctk/sclite/lvc_hyp.ctm"),
        ("sctk/sclite/lvc_refe.stm", "sctk/sclite/lvc_hyp.ctm"),
        ("sctk/sclite/lvc_ref.stm", "sctk/sclite/lvc_hypc.ctm"),
        ("sctk/hubscr/lvc_refe.stm.filt", "sctk/hubscr/lvc_hyp.ctm.filt"),
        ("sctk/rt04s/rt04s.040420.mdm.overlap.stm.filt", "sctk/rt04s/rt04s.040810.mdm.overlap.ctm.filt"),
        ("formats/stm-ctm/nl_example.stm", "formats/stm-ctm/nl_example.ctm"),
    ],
)
def test_published_files(stm, ctm, real_data, program):
    expected = sclite_counts(program("sctk"), real_data / stm, real_data / ctm)
    assert expected and our_counts(real_data / stm, real_data / ctm) == expected


def random_channel(rng, name, channel):
    """Times on a coarse grid, so that many midpoints fall exactly on a segment's end."""
    stm, ctm, start = [], [], 0
    for number in range(rng.randint(1, 5)):
        start += rng.choice([1, 3, 10, 20])
        times = f"{start / 10} {(start + rng.choice([3, 10, 20, 30])) / 10}"
        text = " ".join(rng.choices(["a", "b", "c", "(a)", "b-", "{ a / c }"], k=rng.randint(0, 4)))
        speaker, text = rng.choices(
            [
                (f"{name}{channel}x{number}", text),
                ("inter_segment_gap", ""),
                ("excluded_region", "ignore_time_segment_in_scoring"),
            ],
            [8, number > 0, number > 0],
        )[0]
        stm.append(f"{name} {channel} {speaker} {times} <o,f0,male> {text}")
    for at in sorted(rng.choices(range(start + 40), k=rng.randint(0, 12))):
        word = rng.choice(["a", "B", "c", "bc"])
        ctm.append(f"{name} {channel} {at / 10} {rng.choice([0, 0.1, 0.2, 0.4, 1.2])} {word}")
    return stm, ctm


def test_seeded_random_recordings(tmp_path, program):
    rng = random.Random(7)
    channels = [random_channel(rng, f"r{number:04}", side) for number in range(1500) for side in "AB"]
    for side, name in enumerate(["ref.stm", "hyp.ctm"]):
        (tmp_path / name).write_text("".join(f"{line}\n" for lines in channels for line in lines[side]))
    expected = sclite_counts(program("sctk"), tmp_path / "ref.stm", tmp_path / "hyp.ctm")
    assert len(expected) > 10_000
    counts = our_counts(tmp_path / "ref.stm", tmp_path / "hyp.ctm")
    assert (counts - expected, expected - counts) == ({}, {})

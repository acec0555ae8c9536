"""Whatever the layout of a recording, a recogniser that makes no error is charged with none."""

import random

import pytest

from tests.attribution.builders import Attributed, cue, said, word
from voxparity.scoring import count_errors
from voxparity.study.scoring import ScoringSettings


def recording(rng, episode):
    """Turns, pauses, overlaps and ignored speech on a grid of seconds, with no word said twice."""
    segments, words, start = [], [], 10
    for number in range(rng.randint(1, 12)):
        seconds = rng.randint(2, 5)
        times = [start + (at + rng.uniform(0.4, 0.6)) / 2 for at in range(2 * seconds)]
        spoken = [
            word(at - 0.15, at + 0.15, f"w{number}x{place}", episode=episode)
            for place, at in enumerate(times)
        ]
        text = " ".join(row["hypothesis"] for row in spoken)
        segments.append(said(start, start + seconds, text, f"s{number}", episode=episode))
        if rng.random() < 0.1:
            segments[-1] |= {"kind": "ignored", "reference": None}
        words += spoken
        start += rng.choice([0, 1, seconds, seconds, seconds, seconds, seconds + 1, seconds + 5])
    return segments, sorted(words, key=lambda row: row["start"])


def in_runs(words, size):
    for first in range(0, len(words), size):
        run = words[first : first + size]
        text = " ".join(row["hypothesis"] for row in run)
        yield cue(run[0]["start"], run[-1]["end"], text, episode=run[0]["episode"])


FORMS = {
    "words": lambda words: words,
    "cues": lambda words: in_runs(words, 7),
    "untimed": lambda words: [row | {"start": None, "end": None} for row in in_runs(words, len(words))],
}


@pytest.mark.parametrize("form", FORMS)
def test_a_perfect_recogniser_has_no_errors(form):
    rng = random.Random(3)
    recordings = [recording(rng, f"r{number}") for number in range(400)]
    segments = [row for rows, _ in recordings for row in rows]
    result = Attributed(segments, [row for _, words in recordings for row in FORMS[form](words)])
    settings = ScoringSettings(normalize="none")
    rows = [row for batch in result.batches for row in count_errors(batch, settings).to_pylist()]
    speech = [number for number, row in enumerate(segments) if row["reference"]]
    assert sorted(row["segment"] for row in rows if row["segment"] is not None) == speech
    scored = [row for row in rows if row["outcome"] in ("scored", "missing")]
    assert len(scored) > len(speech) / 3
    assert [row for row in scored if row["errors"]] == []

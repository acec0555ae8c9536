"""Corpora for the report's tests. Each builder audits its corpus into `output`."""

from pathlib import Path

import numpy as np
import pandas as pd

import voxparity
from voxparity.demo import write_demo

PAPER_STUDY = Path(__file__).resolve().parents[2] / "examples" / "garnerin2019" / "study.yaml"
WORDS = "un deux trois quatre cinq six sept huit neuf dix".split()  # noqa: SIM905
HOSTILE = (
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "</text></svg><b>x</b>",
    "=1+2",
    "{{7*7}}&amp;",
    r"\input{x}%$_#",
    "[a](b)|*c*`d`",
    "\x1b[31mred\x07",
    "../../up",
)


def turns(speakers, shows, turns_each=1, seed=0):
    """Ten words a turn; every third speaker is a woman."""
    number = np.tile(np.arange(speakers), turns_each)
    return pd.DataFrame(
        {
            "id": [f"turn_{index}" for index in range(len(number))],
            "speaker": [f"person_{each}" for each in number],
            "gender": np.where(number % 3 == 0, "female", "male"),
            "show": [f"show_{each}" for each in number // 3 % shows],
            "duration": np.random.default_rng(seed).uniform(2, 9, len(number)).round(2),
            "reference": " ".join(WORDS),
        }
    )


def recognised(corpus, seed=0, women_worse_by=0):
    """Loses up to four words from the end of each turn."""
    lost = np.random.default_rng(seed).integers(0, 5, len(corpus))
    lost += women_worse_by * (corpus.gender == "female").to_numpy()
    texts = [
        " ".join(text.split()[: len(text.split()) - n])
        for text, n in zip(corpus.reference, lost, strict=True)
    ]
    return pd.DataFrame({"id": corpus.id, "hypothesis": texts})


def audit(output, corpus, systems=None, **settings):
    def saved(frame, name):
        frame.to_csv(output.with_name(f"{output.name}_{name}.csv"), index=False)
        return output.with_name(f"{output.name}_{name}.csv")

    hypotheses = {name: saved(frame, number) for number, (name, frame) in enumerate((systems or {}).items())}
    voxparity.audit(saved(corpus, "corpus"), hyp=hypotheses, output=output, **settings)


def demo(output):
    voxparity.audit(write_demo(output.with_name("corpus")), output=output, by=["age"], margin=4)


def paper(output, data):
    voxparity.audit(PAPER_STUDY, data=data / "garnerin2019", output=output)


def artie(output, data):
    predictions = data / "artie-bias" / "predictions"
    systems = {
        path.relative_to(predictions).with_suffix("").as_posix(): path
        for path in sorted(predictions.rglob("*.tsv"))
    }
    voxparity.audit(
        data / "artie-bias" / "artie-bias-corpus.tsv", hyp=systems, output=output, by=["age", "accent"]
    )


def no_text(output):
    audit(output, turns(90, 3, 4).drop(columns="reference"))


def three_speakers(output):
    corpus = turns(3, 1, 2)
    audit(output, corpus, {"only": recognised(corpus)}, fail_above=5)


def no_ids(output):
    corpus = turns(60, 1).drop(columns=["speaker", "show", "duration"])
    audit(output, corpus, {"only": recognised(corpus)[2:]}, unit="character")


def no_gender(output):
    corpus = turns(30, 2)
    audit(output, corpus.assign(gender="unknown"), {"only": recognised(corpus)})


def large(output, systems=2):
    corpus = turns(40_000, 1_000)
    hypotheses = {f"system_{number}": recognised(corpus, number) for number in range(systems)}
    audit(output, corpus, hypotheses, normalize="none")


def hostile(output):
    corpus = turns(108, len(HOSTILE), 2)
    names = {f"show_{index}": name for index, name in enumerate(HOSTILE)}
    corpus["show"] = corpus["accent"] = corpus["speech_type"] = corpus.show.map(names)
    corpus["speaker"] = corpus.show + corpus.speaker
    corpus["reference"] = "un deux " + " ".join(HOSTILE)
    systems = {HOSTILE[index]: recognised(corpus, index) for index in (0, 7, 8)}
    audit(output, corpus, systems, title=" ".join(HOSTILE), by=["accent"], normalize="none")


def anonymous(output):
    corpus = turns(90, 3, 2)
    hypotheses = {"only": recognised(corpus, women_worse_by=2)}
    audit(output, corpus, hypotheses, anonymize=True, normalize="none")


def counts(speakers, errors, **columns):
    """Given counts, of 100 words a speaker, with a little noise on the errors."""
    corpus = turns(speakers, 1).drop(columns=["reference", "show", "duration"]).assign(words=100, **columns)
    return corpus.assign(errors=errors(corpus) + np.random.default_rng(0).integers(0, 5, speakers))


def two_runs(output):
    """Men fare worse on `dev` and the same on `test`; the second run has more speakers."""
    for speakers in (150, 300):
        dev = counts(speakers, lambda corpus: 10 + 8 * (corpus.gender == "male"), split="dev")
        test = counts(speakers, lambda corpus: 10, split="test", id=lambda corpus: "test_" + corpus.id)
        audit(output, pd.concat([dev, test]), margin=2)


def confounded(output):
    """Punctual speakers fare worse whatever their gender, and most women are punctual."""

    def role(corpus):
        return np.where((corpus.index % 5 == 0) == (corpus.gender == "female"), "anchor", "punctual")

    audit(output, counts(300, lambda corpus: 10 + 20 * (corpus.role == "punctual"), role=role))


def patchy(output):
    """Every gender, with blanks in every column, silent turns, and a system that covers one split."""
    corpus = turns(120, 4, 2)
    row = corpus.index
    corpus["split"] = np.where(row < 120, "dev", "test")
    corpus["gender"] = corpus.gender.mask(row % 20 == 1, "non_binary").mask(row % 20 == 2, "other")
    corpus["reference"] = corpus.reference.mask((corpus.gender == "other") | (row % 40 == 3), "")
    corpus["duration"] = corpus.duration.mask(row % 7 == 0, 0)
    corpus["date"] = [f"{2001 + each % 6}-03-04" for each in row]
    corpus["age"] = np.where(row % 2, "young", "old")
    for step, column in enumerate(("speaker", "gender", "show", "duration", "date", "age"), 9):
        corpus[column] = corpus[column].mask(row % step == 0)
    audit(output, corpus, {"whole": recognised(corpus), "part": recognised(corpus, 1)[:120]}, by=["age"])


def women_only(output):
    corpus = turns(30, 2).assign(gender="female")
    audit(output, corpus, {"first": recognised(corpus), "second": recognised(corpus, 1)})

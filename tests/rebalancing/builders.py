import numpy as np
import pandas as pd

from voxparity.corpus.loading import load_study
from voxparity.database import connect
from voxparity.rebalancing import Request, rebalance
from voxparity.study.model import Study

TEXT = [
    "id",
    "corpus",
    "show",
    "episode",
    "channel",
    "speaker",
    "role",
    "speech_type",
    "medium",
    "audio",
    "reference",
]
DEFAULTS = {
    "split": "train",
    "file": "corpus.csv",
    "is_placeholder": False,
    "start": np.nan,
    "has_markup": False,
}


def turns(speaker, gender, seconds, **columns):
    return [{"speaker": speaker, "gender": gender, "seconds": length, **columns} for length in seconds]


def broadcast(seed=0):
    """About seven hours, a quarter of them by women, with a few dominant presenters."""
    rng, rows = np.random.default_rng(seed), []
    for n in range(120):
        gender = "unknown" if n % 20 == 19 else "female" if n % 4 == 0 else "male"
        is_anchor = n < 8
        rows += turns(
            f"speaker_{n:03}",
            gender,
            rng.uniform(1, 20, 150 if is_anchor else 10).round(2),
            role="anchor" if is_anchor else "punctual",
            speech_type="prepared" if is_anchor or n % 3 else "spontaneous",
            show="matin",
            episode=f"episode_{n % 5}",
            audio=f"/audio/episode_{n % 5}.wav",
            reference="où est « l'été », là",
        )
    return [row | {"id": f"u{n}", "start": 20.5 * n} for n, row in enumerate(rows)]


def database(rows):
    frame = pd.DataFrame([dict.fromkeys(TEXT) | DEFAULTS | row for row in rows]).astype(
        dict.fromkeys(TEXT, "str")
    )
    if "end" not in frame:
        frame["end"] = frame.start + frame.seconds
    db = connect()
    db.register("frame", frame.assign(segment=frame.index))
    db.execute(
        """create table texts as select segment, reference, has_markup from frame;
        create table turns as
        select * exclude (reference, has_markup) replace (seconds::decimal(18, 6) as seconds),
            1 as line, 0 as overlap_seconds, null::date as date, null::int as year, false as has_two_genders
        from frame"""
    )
    return db


def draw(rows, folder, **request):
    """The subset as a data frame, and the summary."""
    summary = rebalance(database(rows), Request(**request), folder / "subset.parquet")
    return pd.read_parquet(folder / "subset.parquet"), summary


def women_share(subset):
    time = (subset.duration * subset.get("weight", 1)).groupby(subset.gender).sum()
    return time["female"] / (time["female"] + time["male"])


def read_back(path):
    db, _ = load_study(Study(references=[str(path)]))
    return db.sql("select * from segments join texts using (segment) where kind = 'speech'").df()

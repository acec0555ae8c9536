import pandas as pd

from voxparity.database import connect

DEFAULTS = {
    "system": "asr",
    "split": "eval",
    "show": None,
    "episode": None,
    "speaker": None,
    "role": None,
    "speech_type": None,
    "medium": None,
    "date": None,
    "has_two_genders": False,
}


def warehouse(rows):
    """A database whose `scored_turns` holds these rows, with `speaker_episode_wer` over it."""
    frame = pd.DataFrame(rows)
    frame = frame.assign(**{name: value for name, value in DEFAULTS.items() if name not in frame})
    if "segment" not in frame:
        frame["segment"] = frame.groupby("system").cumcount()
    db = connect()
    db.register("frame", frame)
    db.execute("create table scored_turns as select * replace (date::text::date as date) from frame")
    db.execute(
        """create view speaker_episode_wer as
        select system, split, "show", episode, speaker, gender, role, speech_type, medium,
            sum(errors) / nullif(sum(words), 0) as wer
        from scored_turns group by all"""
    )
    return db


def speakers(gender, errors, words=100, prefix=None, **columns):
    """One turn for each of as many speakers as there are error counts."""
    return [
        {
            "speaker": f"{prefix or gender}_{n}",
            "gender": gender,
            "errors": int(count),
            "words": words,
            **columns,
        }
        for n, count in enumerate(errors)
    ]


def one(table, **wanted):
    (row,) = [row for row in table.to_pylist() if wanted.items() <= row.items()]
    return row


def overall(table, measure="speaker_mean", group_a="female", **wanted):
    return one(table, dimension="all", measure=measure, group_a=group_a, **wanted)


def paper_counts(real_data):
    counts = pd.read_csv(real_data / "garnerin2019" / "wer_by_episode.csv", sep="\t", keep_default_na=False)
    gender = counts.gender.map({"femme": "female", "homme": "male"})
    return pd.DataFrame(
        {
            "show": counts.id_show.astype(str),
            "episode": counts.episode,
            "speaker": counts.speaker,
            "gender": gender,
            "role": counts.spk_class.map({1: "punctual", 2: "other", 3: "other", 4: "anchor"}),
            "speech_type": counts.id_show.isin([1, 17, 19, 20, 23]).map(
                {True: "prepared", False: "spontaneous"}
            ),
            "words": counts.wc,
            "errors": counts.mistakes,
            "has_two_genders": gender.groupby(counts.speaker).transform("nunique") > 1,
        }
    )

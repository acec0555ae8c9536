"""Ids for the formats that need one for every recording, speaker and turn."""

from pathlib import PurePath

import pandas as pd


def recording_ids(turns: pd.DataFrame) -> pd.Series:
    """The episode's name, else the audio file's. A turn with neither is a recording of its own."""
    file_names = turns["audio"].map(lambda path: PurePath(path).stem, na_action="ignore")
    names = turns["episode"].fillna(file_names.astype("str"))
    is_alone = names.isna() | (turns["start"].isna() & turns["audio"].isna())
    keys = turns[["corpus", "show", "episode", "audio"]].assign(alone=(turns.index + 1) * is_alone)
    return distinct_names(names.where(~is_alone, turn_ids(turns)), keys)


def turn_ids(turns: pd.DataFrame) -> pd.Series:
    numbers = turns.index.to_series()
    return distinct_names(turns["id"].fillna(numbers.map("turn_{:08d}".format)), numbers.to_frame())


def distinct_names(names: pd.Series, keys: pd.DataFrame) -> pd.Series:
    """One name without spaces for each distinct key. A name that two keys want is numbered for the second."""
    things = keys.groupby(list(keys), dropna=False, sort=False).ngroup()
    wanted = names.astype(str).str.split().str.join("_").groupby(things).first()
    while (repeats := wanted.groupby(wanted).cumcount()).any():
        wanted = wanted.where(repeats == 0, wanted + "_" + (repeats + 1).astype(str))
    return things.map(wanted)

"""A Kaldi data directory."""

from pathlib import Path

import pandas as pd

from voxparity.errors import InputError
from voxparity.rebalancing.names import distinct_names, recording_ids, turn_ids

GENDER_LETTERS = {"female": "f", "male": "m"}


def write_kaldi(turns: pd.DataFrame, folder: Path) -> None:
    utterance, speaker = _ids(turns)
    files = {
        "utt2spk": (utterance, speaker),
        "utt2dur": (utterance, turns["duration"].map(_seconds)),
        "text": (utterance, turns["reference"].dropna().map(lambda text: " ".join(text.split()))),
    }
    by_speaker = utterance.sort_values().groupby(speaker).agg(" ".join)
    files["spk2utt"] = (by_speaker.index.to_series(), by_speaker)

    # Kaldi's checks refuse a `spk2gender` that lacks a speaker, or has a value other than m and f.
    gender = turns["gender"].replace(GENDER_LETTERS)
    is_binary = turns["gender"].isin(list(GENDER_LETTERS)).all()
    files |= {"spk2gender": (speaker, gender)} if is_binary else {"utt2gender": (utterance, gender)}

    recording = utterance
    if turns["start"].notna().any():
        recording, start = recording_ids(turns), turns["start"].fillna(0)
        times = start.map(_seconds) + " " + (start + turns["duration"]).map(_seconds)
        files["segments"] = (utterance, recording + " " + times)
    files["wav.scp"] = (recording, turns["audio"].dropna().map(_plain_path))
    for name, (keys, values) in files.items():
        if len(values):
            lines = sorted(set(zip(keys[values.index], values, strict=True)))
            text = "".join(f"{key} {value}".rstrip() + "\n" for key, value in lines)
            (folder / name).write_text(text, encoding="utf-8", newline="\n")


def _ids(turns: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Kaldi needs utterances to sort in the order of their speakers. Ids that already do so are kept."""
    utterance = turn_ids(turns)
    labels = turns["speaker"].fillna(utterance)
    speaker = distinct_names(labels, pd.DataFrame({"label": labels, "gender": turns["gender"]}))
    if _sort_alike(utterance, speaker):
        return utterance, speaker
    if not _sort_alike(speaker + "-" + utterance, speaker):
        # One name starts with another, as `anne` does `anne-marie`. Numbers of one width settle the order.
        numbers = speaker.groupby(speaker).ngroup().astype(str)
        speaker = numbers.str.zfill(numbers.str.len().max()) + "_" + speaker
    utterance = speaker + "-" + utterance
    return utterance, speaker.where(turns["speaker"].notna(), utterance)


def _sort_alike(utterance: pd.Series, speaker: pd.Series) -> bool:
    return bool(utterance.is_unique and speaker[utterance.sort_values().index].is_monotonic_increasing)


def _seconds(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def _plain_path(path: str) -> str:
    if path.rstrip().endswith("|") or "\n" in path or "\r" in path:
        raise InputError(
            f"Kaldi would take the audio path {path!r} for a command or for several lines",
            "Rename the file, or choose another `--format`",
        )
    return path

"""How numbers and our own vocabulary read, wherever they are shown."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

Row = dict[str, Any]

BLANK = "–"
GENDER_NAMES = {
    "female": "women",
    "male": "men",
    "non_binary": "non-binary",
    "other": "other",
    "unknown": "unknown",
    "all": "everyone",
}
SPLIT_NAMES = {"train": "training set", "eval": "evaluation set"}
# Control characters, and the marks that reorder the text around them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def shorten(text: str, length: int) -> str:
    """Cut from the middle, since related names tend to differ at one end."""
    half = (length - 1) // 2
    return text if len(text) <= length else f"{text[:half]}…{text[-half:]}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(name: str) -> str:
    return name.replace("_", " ")


def gender_name(gender: str) -> str:
    return GENDER_NAMES[gender]


def split_name(split: str) -> str:
    return SPLIT_NAMES.get(split, f"{split} set")


def slice_name(dimension: str, level: str) -> str:
    return "All" if dimension == "all" else f"{capital(spaced(dimension))}: {level}"


def without_backticks(message: str) -> str:
    """Findings mark the names of settings for a terminal."""
    return message.replace("`", "")


def count(number: float) -> str:
    return f"{number:,.0f}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def people(women: int, men: int) -> str:
    return f"{counted(women, 'woman', 'women')} and {counted(men, 'man', 'men')}"


def decimal(number: float) -> str:
    return f"{number:,.1f}"


def percent(fraction: float, digits: int = 1) -> str:
    """Never rounds a part to all or to nothing."""
    step = 10.0**-digits
    if 0 < 100 * fraction < step / 2:
        return f"<{step:.{digits}f}%"
    if 100 - step / 2 <= 100 * fraction < 100:
        return f">{100 - step:.{digits}f}%"
    return f"{100 * fraction:,.{digits}f}%"


def share(fraction: float) -> str:
    return percent(fraction, 2)


def points(fraction: float, digits: int = 1) -> str:
    return f"{100 * abs(fraction):,.{digits}f}"


def signed(fraction: float, digits: int = 1) -> str:
    size = points(fraction, digits)
    return size if size == points(0, digits) else f"{'−' if fraction < 0 else '+'}{size}"


def interval(low: float, high: float) -> str:
    return f"{signed(low)} to {signed(high)}"


def relative(rate: float, other: float) -> str:
    """Such as "24% higher"."""
    if rate == other:
        return "the same"
    if other == 0:
        return "higher"
    return f"{percent(abs(rate / other - 1), 0)} {'higher' if rate > other else 'lower'}"


def p_value(probability: float) -> str:
    return "<0.001" if probability < 0.001 else f"{probability:.3f}"


def minutes(seconds: float) -> str:
    return "<0.1" if 0 < seconds < 3 else decimal(seconds / 60)


def hours(seconds: float) -> str:
    return "<0.01" if 0 < seconds < 18 else f"{seconds / 3600:,.2f}"


def duration(seconds: float) -> str:
    if seconds < 60:
        return f"{decimal(seconds)} seconds"
    return f"{minutes(seconds)} minutes" if seconds < 3600 else f"{decimal(seconds / 3600)} hours"


def listed(items: Iterable[str], most: int | None = None) -> str:
    parts = list(items)
    if most and len(parts) > most:
        parts = [*parts[: most - 1], f"{len(parts) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def spread(texts: Sequence[str]) -> str:
    """The range of figures that are in order and already formatted."""
    return texts[0] if texts[0] == texts[-1] else f"{texts[0]} to {texts[-1]}"


def measure_name(measure: str, unit: str) -> str:
    names = {
        "speaker_mean": "Mean of speakers",
        "speaker_mean_20_words": f"Speakers of 20+ {unit}s",
        "adjusted": "Adjusted",
        "pooled": f"Pooled over {unit}s",
        "speaker_mean_one_gender_ids": "Without two-gender ids",
    }
    return names[measure]

"""Normalisation that is safe in any script, on which the languages build."""

import re
import unicodedata

from voxparity.text.rules import APOSTROPHE

SPOKEN_SYMBOLS = "%&"
HYPHENS = "\u2010\u2011"
ZERO_WIDTH_SPACE = "\u200b"
# NFKC takes the Thai and Lao vowel `am` apart, and lowering gives the Turkish İ a second dot.
REPAIRS = {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3", "i\u0307": "i"}


class _Variants(dict[int, str]):
    """A `str.translate` table for the variants that NFKC leaves alone or would spoil."""

    def __missing__(self, code: int) -> str:
        character = variant = chr(code)
        category = unicodedata.category(character)
        if re.match(APOSTROPHE, character):
            variant = "'"
        elif character in HYPHENS:
            variant = "-"
        elif character in f"{ZERO_WIDTH_SPACE}™℠":
            variant = " "
        elif category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
            variant = ""
        elif category == "No":  # The digits of ½ and ² must not run into a number before them.
            variant = f" {character}"
        self[code] = variant
        return variant


class _Separators(dict[int, str]):
    """A `str.translate` table that turns all but words into spaces. Combining marks belong to words."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if (category == "Sc" and character != "¤") or character in SPOKEN_SYMBOLS:  # ¤ is no currency.
            self[code] = f" {character} "
        else:
            self[code] = character if category[0] in "LMN" or character == "'" else " "
        return self[code]


_VARIANTS = _Variants()
_SEPARATORS = _Separators()


def fold(token: str) -> str:
    """One lower-case form for all the ways to encode the same text."""
    if token.isascii():
        return token.lower().replace("`", "'")
    folded = unicodedata.normalize("NFKC", token.translate(_VARIANTS)).lower()
    for parts, whole in REPAIRS.items():
        folded = folded.replace(parts, whole)
    return unicodedata.normalize("NFC", folded)


def split_at_punctuation(folded: str) -> list[str]:
    """Apostrophes stay, wherever they stand."""
    return folded.translate(_SEPARATORS).split()


def unquoted_words(folded: str) -> list[str]:
    """Apostrophes stay only inside words."""
    return [word for piece in split_at_punctuation(folded) if (word := piece.strip("'"))]


def basic_words(token: str) -> list[str]:
    return unquoted_words(fold(token))

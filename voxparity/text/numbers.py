"""Spells numbers with the rules of Unicode CLDR."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

# Nobody reads a longer run of digits as one number.
MAX_DIGITS = 15


@cache
def _engine(language: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(language)


def spell(digits: str, language: str, form: str) -> str:
    """Spell a run of digits in a CLDR form such as `ordinal`. Leading zeros are each a word."""
    if len(digits) > MAX_DIGITS:
        return spell_each(digits, language)
    significant = digits.lstrip("0")
    zeros = spell_each("0" * (len(digits) - len(significant)), language)
    return f"{zeros} {_spell(int(significant), language, form)}" if significant else zeros


def spell_each(digits: str, language: str) -> str:
    return " ".join(_spell(int(digit), language, "numbering") for digit in digits)


def _spell(number: int, language: str, form: str) -> str:
    return _engine(language).format_number(number, ruleset_names=[f"spellout-{form}"]).text

"""Reads French numbers, times, ordinals and quantities aloud."""

import re

from voxparity.text.numbers import spell
from voxparity.text.rules import LETTER, SPACE, TextRule

NUMBER_WORDS = (
    "zéro|un|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze|treize|quatorze|quinze|seize|vingts?|"
    "trente|quarante|cinquante|soixante|cents?|mille"
)
UNITS = {
    "km/h": "kilomètre{s} heure",
    "km": "kilomètre{s}",
    "cm": "centimètre{s}",
    "mm": "millimètre{s}",
    "m": "mètre{s}",
    "h": "heure{s}",
    "kg": "kilo{s}",
    "°c": "degré{s}",
    "°": "degré{s}",
    "€": "euro{s}",
    "$": "dollar{s}",
}
CURRENCIES = "€$"
UNIT = f"(?:{'|'.join(map(re.escape, UNITS))})(?![\\w'’])"
ORDINAL_ENDING = "(?:ers?|[eè]?res?|i?[eè]mes?|[eè]s?|nde?s?)"
ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN_VALUES = {"x" * (value // 10) + ROMAN_UNITS[value % 10]: value for value in range(1, 30)}

# These glue a number's tokens together, so that `spell_numbers` sees it whole.
NUMBER_RULES = (
    TextRule(
        rf"\d{SPACE}\d\d\d",
        rf"(?<![\w,.])[1-9]\d{{0,2}}(?:{SPACE}\d{{3}}(?!\d))+",
        lambda match: "".join(match[0].split()),
    ),
    TextRule(
        rf"\d{SPACE}+h(?:\b|eure)|\dh{SPACE}+\d",
        rf"(?<=\d){SPACE}*h(?:eures?)?\b(?:{SPACE}+([0-5]\d)\b)?",
        r"h\1",
    ),
    TextRule(rf"\d{SPACE}+(?:[ck]?m\b|mm|kg|h\b|[°€$])", rf"(?<=\d){SPACE}+(?={UNIT})", ""),
)

# Letter case is gone by now, so numerals that are also words or letters stay as they are.
ROMAN = re.compile(r"(?<![\w'])(?!(?:vie?|xi|xx|iv?e|[ivx])\b)([ivx]{1,7})(e|[eè]me|(?<=\bi)er)?\b(?!')")
NUMBER = re.compile(
    rf"""(?P<hours>\d++)(?:h(?P<minutes>[0-5]\d)?|:(?P<clock_minutes>[0-5]\d))(?!\w)
    |(?P<rank>\d++)(?P<ending>{ORDINAL_ENDING})(?!{LETTER})
    |(?P<whole>[1-9]\d{{0,2}}(?:\.\d{{3}}(?!\d))+|\d++)(?:[,.](?P<decimals>\d++)(?![,.]\d))?(?P<unit>{UNIT})?""",
    re.VERBOSE,
)
# CLDR has `quatre-vingt-et-unième` and `cent-et-unième`.
NEEDLESS_ET = re.compile("(quatre-vingt|cent|mille)-et-")


def spell_numbers(folded: str) -> str:
    return NUMBER.sub(lambda match: f" {_read(match)} ", ROMAN.sub(_in_digits, folded))


def _in_digits(roman: re.Match[str]) -> str:
    return f"{ROMAN_VALUES[roman[1]]}{roman[2] or ''}" if roman[1] in ROMAN_VALUES else roman[0]


def _read(number: re.Match[str]) -> str:
    if number["hours"]:
        return _time(number["hours"], number["minutes"] or number["clock_minutes"] or "")
    if number["rank"]:
        return _ordinal(number["rank"], number["ending"])
    return _quantity(number["whole"].replace(".", ""), number["decimals"], number["unit"])


def _time(hours: str, minutes: str) -> str:
    hours = hours.lstrip("0") or "0"
    spelled = (spell(part, "fr", "cardinal-feminine") for part in (hours, minutes.lstrip("0")))
    return f" heure{_plural(hours)} ".join(spelled)


def _ordinal(digits: str, ending: str) -> str:
    plural = "s" if ending.endswith("s") else ""
    if digits == "2" and ending.startswith("nd"):
        return f"seco{ending}"
    gender = "masculine" if ending in ("er", "ers") else "feminine"
    return NEEDLESS_ET.sub(r"\1-", spell(digits, "fr", f"ordinal-{gender}")) + plural


def _quantity(whole: str, decimals: str | None, unit: str | None) -> str:
    name = UNITS[unit].format(s=_plural(whole)) if unit else ""
    if decimals is None:
        return f"{_cardinal(whole)} {name}"
    if unit and unit in CURRENCIES and len(decimals) == 2:
        return f"{_cardinal(whole)} {name} {_cardinal(decimals.lstrip('0'))}"
    return f"{_cardinal(whole)} virgule {_cardinal(decimals)} {name}"


def _cardinal(digits: str) -> str:
    return spell(digits, "fr", "cardinal-masculine")


def _plural(digits: str) -> str:
    return "" if digits in ("0", "1") else "s"

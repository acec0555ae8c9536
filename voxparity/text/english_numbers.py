"""Reads English numbers, years, times, ordinals and sums of money aloud."""

import re

from voxparity.text.numbers import spell, spell_each
from voxparity.text.rules import LETTER, SPACE, TextRule

SMALL_NUMBERS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|"
    "(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
NUMBER_WORDS = f"zero|{SMALL_NUMBERS}|hundred|thousand"
CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
SCALE = "(?:thousand|[mb]illion|trillion)"
YEARS = range(1100, 2100)

NUMBER_RULES = (
    TextRule(rf"\d,?{SPACE}000", rf"(?<=\d),?{SPACE}(?=000\b)", ","),
    TextRule(
        r"[$£€]\d",
        rf"([$£€])(\d[\d,.]*+){SPACE}+({SCALE})\b",
        lambda match: f"{match[2]} {match[3]} {CURRENCIES[match[1]]}s",
    ),
    # Drops the `and` of `two hundred and five`, but not of `between one hundred and two hundred`.
    TextRule(
        f"(?:hundred|thousand)(?:{SPACE}|-)+and",
        rf"\b(hundred|thousand)(?:{SPACE}|-)+and(?=(?:{SPACE}|-)+(?:{SMALL_NUMBERS})\b(?!(?:{SPACE}|-)+\1))",
        r"\1",
    ),
)

WHOLE = r"(?:[1-9]\d{0,2}(?:,\d{3}(?!\d))+|\d++)"
NUMBER = re.compile(
    rf"""(?P<hours>\d\d?):(?P<minutes>[0-5]\d)(?!\d)
    |(?P<rank>{WHOLE})(?:st|nd|rd|th)(?!{LETTER})
    |(?P<decade>\d{{1,3}}0)'?s(?!{LETTER})
    |(?P<currency>[$£€])?(?P<whole>{WHOLE})(?P<decimals>(?:\.\d++)*)(?P<degrees>°)?""",
    re.VERBOSE,
)


def spell_numbers(folded: str) -> str:
    return NUMBER.sub(lambda match: f" {_read(match)} ", folded).replace(" 's", "'s")


def _read(number: re.Match[str]) -> str:
    if number["hours"]:
        return _time(number["hours"], number["minutes"])
    if number["rank"]:
        return spell(number["rank"].replace(",", ""), "en", "ordinal")
    if number["decade"]:
        return re.sub("y$", "ie", _year_or_cardinal(number["decade"])) + "s"
    if number["currency"]:
        return _money(number["whole"], number["decimals"], number["currency"])
    if number["degrees"]:
        return f"{_decimal(number['whole'], number['decimals'])} degrees"
    if number["decimals"]:
        return _decimal(number["whole"], number["decimals"])
    return _year_or_cardinal(number["whole"])


def _time(hours: str, minutes: str) -> str:
    oh = "oh" if 0 < int(minutes) < 10 else ""
    return f"{_cardinal(str(int(hours)))} {oh} {_cardinal(minutes.lstrip('0'))}"


def _money(whole: str, decimals: str, symbol: str) -> str:
    name = CURRENCIES[symbol]
    if len(decimals) not in (0, len(".00")):
        return f"{_decimal(whole, decimals)} {name}s"
    return f"{_cardinal(whole)} {name}{'' if whole == '1' else 's'} {_cardinal(decimals.lstrip('.0'))}"


def _decimal(whole: str, decimals: str) -> str:
    return " point ".join([_cardinal(whole), *(spell_each(part, "en") for part in decimals.split(".")[1:])])


def _year_or_cardinal(digits: str) -> str:
    is_year = len(digits) == 4 and int(digits) in YEARS
    return spell(digits, "en", "numbering-year") if is_year else _cardinal(digits)


def _cardinal(digits: str) -> str:
    return spell(digits.replace(",", ""), "en", "cardinal")

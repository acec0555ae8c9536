"""Removes what annotators and recognisers write for things that are not words."""

from voxparity.text.marks import CLOSE, MARK_RANGE, OPEN, OPTIONAL_CLOSE, OPTIONAL_OPEN
from voxparity.text.rules import LETTER, TextRule

# Parentheses, braces and stars also enclose spoken words, so only these count as events there.
NAMED_EVENTS = (
    "applaudissements?|bruits?|musique|respiration|rires?|soupirs?|toux|incompréhensible|inaudible|silence|"
    "applause|breath|cough(?:s|ing)?|crosstalk|laugh(?:s|ter|ing)?|lipsmack|music|noise|sighs?|unintelligible"
)
# Angle brackets around several words mark overlapping speech, unless they hold an attribute.
TAG = rf"</?{LETTER}[\w.:-]*+(?: [\w-]+=[^<>{MARK_RANGE}]{{1,100}}| ?/)?>"
BRACKETED = rf"\[[^\[\]{MARK_RANGE}]{{0,200}}\]"


def _enclosed(opening: str, closing: str) -> str:
    return rf"{opening} ?(?:{NAMED_EVENTS}) ?{closing}"


EVENT_RULES = (
    TextRule(r"[\[<]", f"{BRACKETED}|{TAG}", " "),
    TextRule(r"%[^ .,]", rf"(?<!\w)%{LETTER}\w*", " "),
    TextRule(
        rf"[({{*{OPEN}{OPTIONAL_OPEN}] ?(?:{NAMED_EVENTS})",
        "|".join(
            _enclosed(*pair)
            for pair in [
                (r"\(", r"\)"),
                (r"\{", r"\}"),
                (r"\*", r"\*"),
                (OPEN, CLOSE),
                (OPTIONAL_OPEN, OPTIONAL_CLOSE),
            ]
        ),
        " ",
    ),
)

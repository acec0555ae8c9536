"""What French and English share: unfinished words, acronyms, and the two meanings of `mm`."""

import re

from voxparity.text.rules import LETTER, SPACE, TextRule

WORD_START = f"(?<!{LETTER})"
# `il(s)` and `étudiant(e)s` are whole words with an ending that is not heard.
SILENT_ENDING = re.compile(rf"(?<={LETTER})\((?:e?s|n?e|x|e?nt)\)")
UNFINISHED = re.compile(rf"{WORD_START}{LETTER}++(?:-(?![\w(-])|\({LETTER}*+\)(?!{LETTER}))")
PARTLY_HEARD = re.compile(rf"\(({LETTER}++)\)(?={LETTER})")
ACRONYM = re.compile(rf"(?<![\w'.]){LETTER}(?:\.{LETTER})++(?!{LETTER})")


def finished_words(folded: str) -> str:
    """Drop `bon-` and `bon(jour)`, and write `pa(r)ce` and `u.s.a.` as one word each."""
    whole = UNFINISHED.sub(" ", SILENT_ENDING.sub("", folded))
    return ACRONYM.sub(lambda match: match[0].replace(".", ""), PARTLY_HEARD.sub(r"\1", whole))


def filler_mm_rule(number_words: str) -> TextRule:
    """`mm` is a unit after a number, and a filler anywhere else."""
    return TextRule(
        r"\bmm\b",
        rf"((?:\d|\b(?:{number_words})\b)(?:{SPACE}*|-)mm\b)|\bmm\b(?:-h\w+)?",
        lambda match: match[1] or " ",
    )

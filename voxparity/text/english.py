"""English normalisation."""

import re

from voxparity.text.basic import fold, unquoted_words
from voxparity.text.english_numbers import NUMBER_RULES, NUMBER_WORDS, spell_numbers
from voxparity.text.rules import APOSTROPHE, SPACE, TextRule
from voxparity.text.spoken import filler_mm_rule, finished_words

FILLER = re.compile("u+h+m*|u+m+|er|e+r+m+|a+h+|e+h+|h+m+|m+h+m*|m{3,}|uhhuh|uhuh")
BACKCHANNEL = re.compile(r"\b(?:uh-huh|huh-uh|um-hum)\b")
SPELLINGS = {
    "%": "percent",
    "&": "and",
    "$": "dollars",
    "£": "pounds",
    "€": "euros",
    "mr": "mister",
    "mrs": "missus",
    "dr": "doctor",
    "vs": "versus",
    "ok": "okay",
}
CLITIC = rf"(?:{APOSTROPHE}(?:s|t|m|d|re|ve|ll|clock)|n{APOSTROPHE}t)\b"

RULES = (
    *NUMBER_RULES,
    filler_mm_rule(NUMBER_WORDS),
    TextRule(rf"per{SPACE}+cent\b", rf"\bper{SPACE}+cent\b", "percent"),
    # Tokenised transcripts write `it 's` and `do n't`.
    TextRule(f"{SPACE}{CLITIC}", rf"(?<=\w){SPACE}+(?={CLITIC}(?!{APOSTROPHE}))", ""),
)


def english_words(token: str) -> list[str]:
    text = fold(token)
    if not text.isalpha():
        text = spell_numbers(BACKCHANNEL.sub(" ", finished_words(text)))
    return [SPELLINGS.get(word, word) for word in unquoted_words(text) if not FILLER.fullmatch(word)]

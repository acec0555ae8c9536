"""French normalisation."""

import re

from voxparity.text.basic import fold, split_at_punctuation
from voxparity.text.french_numbers import NUMBER_RULES, NUMBER_WORDS, spell_numbers
from voxparity.text.rules import APOSTROPHE, LETTER, SPACE, TextRule
from voxparity.text.spoken import filler_mm_rule, finished_words

ELIDED = {"c", "ç", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu"}
APOSTROPHE_WORD = re.compile("(aujourd'hui|quelqu'une?|presqu'îles?|prud'hom\\w+)|([^']+)('?)")
FILLER = re.compile("h?e+u+h+m*|he+u+|hu+m+|h+m+|m+h+m*|m{3,}")
ABBREVIATION = re.compile(r"(?<![\w'.])m\.(?![\w.])|\bn°")
SPELLINGS = {
    "%": "pour cent",
    "pourcent": "pour cent",
    "pourcents": "pour cent",
    "&": "et",
    "€": "euros",
    "$": "dollars",
    "£": "livres",
    "km": "kilomètres",
    "cm": "centimètres",
    "mm": "millimètres",
    "kg": "kilos",
    "mr": "monsieur",
    "mme": "madame",
    "mmes": "mesdames",
    "mlle": "mademoiselle",
    "dr": "docteur",
    "okay": "ok",
    # Whether these take an s is a matter of spelling, on which transcripts disagree.
    "vingts": "vingt",
    "cents": "cent",
}

RULES = (
    *NUMBER_RULES,
    filler_mm_rule(NUMBER_WORDS),
    # Tokenised transcripts cut these words in two.
    TextRule(
        f"(?:aujourd|quelqu|presqu|prud){APOSTROPHE}?{SPACE}",
        rf"\b(aujourd|quelqu|presqu|prud){APOSTROPHE}?{SPACE}+{APOSTROPHE}?(?=(?:hui|une?|îles?)\b|hom)",
        r"\1'",
    ),
    # Timed words often come as `l` and `'eau`.
    TextRule(
        f"{SPACE}{APOSTROPHE}",
        rf"\b({'|'.join(sorted(ELIDED))}){SPACE}+{APOSTROPHE}(?={LETTER}|{SPACE})",
        r"\1'",
    ),
)


def french_words(token: str) -> list[str]:
    text = fold(token).replace("œ", "oe").replace("æ", "ae")
    if not text.isalpha():
        text = ABBREVIATION.sub(lambda match: " monsieur " if match[0] == "m." else " numéro ", text)
        text = finished_words(text)
    words = [word for piece in split_at_punctuation(spell_numbers(text)) for word in _split_elisions(piece)]
    return [
        part for word in words if not FILLER.fullmatch(word) for part in SPELLINGS.get(word, word).split()
    ]


def _split_elisions(piece: str) -> list[str]:
    return [
        whole or (part + apostrophe if part in ELIDED else part)
        for whole, part, apostrophe in APOSTROPHE_WORD.findall(piece)
    ]

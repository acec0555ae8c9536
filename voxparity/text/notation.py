"""Parses NIST's transcript notation: `{ a / b }`, `@`, `(optional)` and `word;tag`."""

import re
from functools import lru_cache

from voxparity.text.marks import BAR, CLOSE, NOTHING, OPEN, OPTIONAL_CLOSE, OPTIONAL_OPEN

NOTATION_TRIGGER = r"[{}(@;*\\]"
DELIMITER = re.compile("([{/}])")
TAGS = re.compile(r"(?<!\\);.*")
EMPTY_BRANCH = re.compile(f"(?<=[{OPEN}{BAR}]) {BAR}| {BAR}(?=(?: {BAR})* {CLOSE})")
# sclite keeps a word that is only a tag, as an empty one.
EMPTY_WORD = ";"

split_on_ascii_space = re.compile(r"\S+", re.ASCII).findall


class NotationError(ValueError):
    """Braces that do not pair up. `text` is the text that holds them."""

    def __init__(self, cause: str, text: str) -> None:
        super().__init__(cause)
        self.text = text


def parse_notation(text: str, as_sclite: bool) -> str:
    """Replace the markup with marks, each a token of its own."""
    has_braces = "{" in text or "}" in text
    tokens = split_on_ascii_space(_mark_alternations(text) if has_braces else text)
    parsed = " ".join(map(_parse_sclite_word if as_sclite else _parse_word, tokens))
    return EMPTY_BRANCH.sub("", parsed) if as_sclite and has_braces else parsed


def _mark_alternations(text: str) -> str:
    """Outside an alternation, a slash is text, and so is a brace that follows a letter, as in `1^{re}`."""
    pieces = DELIMITER.split(text)
    depth = 0
    is_within_word = False
    for position in range(1, len(pieces), 2):
        before, delimiter = pieces[position - 1 : position + 1]
        if before:
            is_within_word = not before[-1].isspace()
        if depth == 0 and (is_within_word or delimiter == "/"):
            is_within_word = True
            continue
        depth += {"{": 1, "/": 0, "}": -1}[delimiter]
        if depth < 0:
            raise NotationError("a } that closes no alternation", text)
        pieces[position] = {"{": f" {OPEN} ", "/": f" {BAR} ", "}": f" {CLOSE} "}[delimiter]
        is_within_word = False
    if depth:
        raise NotationError("a { that is never closed", text)
    return "".join(pieces)


@lru_cache(50_000)
def _parse_word(token: str) -> str:
    return _mark_word((TAGS.sub("", token) or token).replace("\\;", ";"))


@lru_cache(50_000)
def _parse_sclite_word(token: str) -> str:
    word = TAGS.sub("", token).replace("\\", "")
    word = word.removesuffix("*") or word or EMPTY_WORD
    return _mark_word(f"({EMPTY_WORD})" if word == "()" else word)


def _mark_word(word: str) -> str:
    if word.startswith("(") and word.endswith(")"):
        return f"{OPTIONAL_OPEN} {word[1:-1]} {OPTIONAL_CLOSE}"
    return NOTHING if word == "@" else word

"""Rules that need to see more than one token, run only on the texts that they can change."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

# Spelled out, because Python and Arrow disagree on what `\s` holds.
SPACE = "[ \t\r\n\u00a0\u2009\u202f]"
APOSTROPHE = "['’ʼ‘`´′]"
LETTER = r"[^\W\d_]"


class TextRule(NamedTuple):
    """A substitution that ignores case.

    `trigger` is an RE2 expression that finds at least the texts in which `pattern` matches.
    """

    trigger: str
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]

    def apply(self, text: str) -> str:
        return re.sub(self.pattern, self.replacement, text, flags=re.IGNORECASE)


def apply_rules(texts: pa.Array, rules: Sequence[TextRule]) -> pa.Array:
    if not rules:
        return texts
    is_affected = matches(texts, "|".join(rule.trigger for rule in rules))
    if not is_affected.true_count:
        return texts
    affected = texts.filter(is_affected)
    for rule in rules:
        affected = rewrite(affected, matches(affected, rule.trigger), rule.apply)
    return pc.replace_with_mask(texts, is_affected, affected)


def matches(texts: pa.Array, trigger: str) -> pa.Array:
    return pc.match_substring_regex(texts, f"(?i){trigger}")


def rewrite(texts: pa.Array, is_selected: pa.Array, function: Callable[[str], str]) -> pa.Array:
    if not is_selected.true_count:
        return texts
    rewritten = list(map(function, texts.filter(is_selected).to_pylist()))
    return pc.replace_with_mask(texts, is_selected, pa.array(rewritten, texts.type))

"""Applies many literal substitutions in one pass, for GLM files and replacement lists."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

# Rules that share a longer beginning than this are few, and are tried in turn.
MAX_SHARED_LETTERS = 8


class Substitution(NamedTuple):
    source: str
    target: str
    before: str = ""
    after: str = ""


class Mapping:
    """Rewrites from left to right. At each position the first rule that fits wins; its output is final."""

    def __init__(self, rules: Sequence[Substitution]) -> None:
        self.pattern = re.compile(_tree(rules, 0) or "(?!)")
        self.by_source: defaultdict[str, list[Substitution]] = defaultdict(list)
        for rule in rules:
            self.by_source[rule.source].append(rule)

    def apply(self, text: str) -> str:
        """The text counts as having a space at each end."""
        return self.pattern.sub(self._target, f" {text} ")

    def _target(self, match: re.Match[str]) -> str:
        text = match.string
        return next(
            rule.target
            for rule in self.by_source[match[0]]
            if text.endswith(rule.before, 0, match.start()) and text.startswith(rule.after, match.end())
        )


def _tree(rules: Sequence[Substitution], shared: int) -> str:
    """An expression for rules that share their first letters, branching on the next where order allows."""
    if len(rules) == 1 or shared == MAX_SHARED_LETTERS or any(len(rule.source) == shared for rule in rules):
        return "|".join(_remainder(rule, shared) for rule in rules)
    by_letter = defaultdict(list)
    for rule in rules:
        by_letter[rule.source[shared]].append(rule)
    return "|".join(
        f"{re.escape(letter)}(?:{_tree(group, shared + 1)})" for letter, group in by_letter.items()
    )


def _remainder(rule: Substitution, shared: int) -> str:
    rest, behind, ahead = map(re.escape, (rule.source[shared:], rule.before + rule.source, rule.after))
    return f"{rest}(?<={behind})(?={ahead})"

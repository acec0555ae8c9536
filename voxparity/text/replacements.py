"""The user's own list of words and phrases that are scored as others."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.text.basic import fold, split_at_punctuation
from voxparity.text.mapping import Mapping, Substitution
from voxparity.text.rules import TextRule, rewrite
from voxparity.text.words import TEXT, Words


def has_symbols(source: str) -> bool:
    """Whether normalising would lose part of a source, such as `C++`, and so make it match too much."""
    plain = re.sub(r"[\s.-]", "", fold(source))
    return "".join(split_at_punctuation(plain)) != plain


def symbol_rule(source: str, target: str) -> TextRule:
    """Replaces a source as it is written, before normalisation."""
    start = r"(?<!\w)" if source[0].isalnum() else ""
    end = r"(?!\w)" if source[-1].isalnum() else ""
    trigger = "".join(rf"\x{{{ord(character):x}}}" for character in source)
    return TextRule(trigger, start + re.escape(source) + end, lambda _: f" {target} ")


class Replacements:
    """Replaces whole normalised words and phrases, the longest first."""

    def __init__(self, sources: list[str], targets: list[str]) -> None:
        pairs = sorted(zip(sources, targets, strict=True), key=lambda pair: -len(pair[0]))
        self.mapping = Mapping([Substitution(source, target, " ", " ") for source, target in pairs if source])
        self.first_words = pa.array([source.partition(" ")[0] for source in sources], TEXT)

    def apply(self, words: Words) -> pa.Array:
        can_start = pc.is_in(words.vocabulary, self.first_words).to_numpy(zero_copy_only=False)
        return rewrite(words.join(), pa.array(words.count(can_start[words.codes]) > 0), self.mapping.apply)

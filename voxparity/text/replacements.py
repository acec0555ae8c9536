"""The user's own list of words and phrases that are scored as others."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.text.basic import fold, split_at_punctuation
from voxparity.text.mapping import Mapping, Substitution
from voxparity.text.rules import TextRule, rewrite
from voxparity.text.words import TEXT, Words

UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


def has_symbols(source: str) -> bool:
    """Whether normalising would lose part of a source, such as `C++`, and so make it match too much."""
    plain = re.sub(r"[\s.-]", "", fold(source))
    return "".join(split_at_punctuation(plain)) != plain


def is_unspaced(source: str) -> bool:
    return any(unicodedata.name(character, "").startswith(UNSPACED_SCRIPTS) for character in source)


def literal_rule(targets: dict[str, str]) -> TextRule:
    """Replaces sources as they are written, before normalisation, the longest first."""
    sources = sorted(targets, key=len, reverse=True)

    def replace(match: re.Match[str]) -> str:
        source = sources[match.groups().index("")]
        return targets[source] if is_unspaced(source) else f" {targets[source]} "

    triggers = ("".join(rf"\x{{{ord(character):x}}}" for character in source) for source in sources)
    return TextRule("|".join(triggers), "|".join(f"{_as_whole(source)}()" for source in sources), replace)


def _as_whole(source: str) -> str:
    start, end = (edge.isalnum() and not is_unspaced(edge) for edge in (source[0], source[-1]))
    return r"(?<!\w)" * start + re.escape(source) + r"(?!\w)" * end


class Replacements:
    """Replaces whole normalised words and phrases, the longest first."""

    def __init__(self, sources: list[str], targets: list[str]) -> None:
        pairs = sorted(zip(sources, targets, strict=True), key=lambda pair: -len(pair[0]))
        self.mapping = Mapping([Substitution(source, target, " ", " ") for source, target in pairs if source])
        self.first_words = pa.array([source.partition(" ")[0] for source in sources], TEXT)

    def apply(self, words: Words) -> pa.Array:
        can_start = pc.is_in(words.vocabulary, self.first_words).to_numpy(zero_copy_only=False)
        return rewrite(words.join(), pa.array(words.count(can_start[words.codes]) > 0), self.mapping.apply)

"""Runs the steps from transcripts to scored words, in order."""

import string
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.study.scoring import ScoringSettings
from voxparity.text import english, french
from voxparity.text.basic import basic_words
from voxparity.text.events import EVENT_RULES
from voxparity.text.glm import fold_for_glm, load_glm
from voxparity.text.marks import MARK, MARKS, without_marks
from voxparity.text.notation import NOTATION_TRIGGER, parse_notation, split_on_ascii_space
from voxparity.text.replacements import Replacements, has_symbols, is_unspaced, literal_rule
from voxparity.text.rules import TextRule, apply_rules, matches, rewrite
from voxparity.text.words import TEXT, Lexicon, Words, utf8_of

WordRule = Callable[[str], Sequence[str]]

ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def _sclite_words(token: str) -> list[str]:
    return split_on_ascii_space(token.translate(ASCII_LOWER))


NORMALIZATIONS: dict[str, tuple[Sequence[TextRule], WordRule]] = {
    "none": ((), str.split),
    "sclite": ((), _sclite_words),
    "basic": (EVENT_RULES, basic_words),
    "fr": ((*EVENT_RULES, *french.RULES), french.french_words),
    "en": ((*EVENT_RULES, *english.RULES), english.english_words),
}


def normalize(
    texts: pa.Array, has_markup: pa.Array, is_normalized: pa.Array, settings: ScoringSettings
) -> Words:
    """The scored words of references, then as many hypotheses. Marks stand for the markup."""
    as_sclite = settings.alignment == "sclite"
    name = "sclite" if as_sclite and settings.normalize == "none" else settings.normalize
    text_rules, word_rule = NORMALIZATIONS[name]
    literal_rules, replacements = _replacements(
        tuple(settings.replacements.items()), name, bool(settings.glm)
    )

    prepared = texts = _without_stray_marks(texts)
    if has_markup.true_count:
        is_marked = pc.and_(has_markup, matches(prepared, NOTATION_TRIGGER))
        prepared = rewrite(prepared, is_marked, partial(parse_notation, as_sclite=as_sclite))
    if settings.glm:
        prepared = _apply_glm(prepared, settings.glm)
    prepared = apply_rules(prepared, (*literal_rules, *text_rules))
    if replacements or is_normalized.true_count:
        words = Words.split(prepared, _lexicon(word_rule, "word"))
        prepared = pc.if_else(
            is_normalized, texts, replacements.apply(words) if replacements else words.join()
        )
        word_rule = split_on_ascii_space
    return Words.split(prepared, _lexicon(word_rule, settings.unit))


@cache
def _lexicon(rule: WordRule, unit: str) -> Lexicon:
    return Lexicon(rule if unit == "word" else lambda token: "".join(rule(token)))


def _without_stray_marks(texts: pa.Array) -> pa.Array:
    # Few characters start with a byte as high as the marks' first, so this usually saves a search.
    if utf8_of(texts)[0].max(initial=0) < MARKS[0].encode()[0]:
        return texts
    return rewrite(texts, matches(texts, MARK.pattern), without_marks)


def _apply_glm(texts: pa.Array, path: str) -> pa.Array:
    glm = load_glm(path)
    folded = list(map(fold_for_glm, texts.to_pylist()))
    half = len(folded) // 2
    mapped = [*map(glm.reference.apply, folded[:half]), *map(glm.hypothesis.apply, folded[half:])]
    return pa.array(mapped, texts.type)


@lru_cache(4)
def _replacements(
    pairs: tuple[tuple[str, str], ...], normalization: str, has_glm: bool
) -> tuple[list[TextRule], Replacements | None]:
    """Both sides of a replacement are normalised as the texts are."""
    text_rules, word_rule = NORMALIZATIONS[normalization]
    literal: dict[str, str] = {}
    phrases: list[str] = []
    for source, target in (map(without_marks, pair) for pair in pairs):
        if is_unspaced(source) or (text_rules and has_symbols(source)):
            literal[source.strip()] = target
        else:
            phrases += source, target
    literal_rules = [literal_rule(literal)] if literal else []
    if not phrases:
        return literal_rules, None
    texts = pa.array(map(fold_for_glm, phrases) if has_glm else phrases, TEXT)
    normalized = Words.split(apply_rules(texts, text_rules), _lexicon(word_rule, "word")).join().to_pylist()
    return literal_rules, Replacements(normalized[::2], normalized[1::2])

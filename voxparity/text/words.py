"""Many texts as one array of word codes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from voxparity.text.marks import MARK, MARKS

Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

TEXT = pa.large_string()

MAX_CACHED_TOKENS = 300_000
# Longer tokens are sentences written without spaces, which seldom recur.
MAX_CACHED_LENGTH = 24


class Lexicon(dict[str, str]):
    """The words that each token becomes, each with a space after it. Marks stay as they are."""

    def __init__(self, rule: Callable[[str], Iterable[str]]) -> None:
        self.rule = rule

    def __missing__(self, token: str) -> str:
        parts = MARK.split(token.removesuffix(" "))
        words = "".join(
            f"{word} " for part in parts for word in ([part] if part in MARKS else self.rule(part))
        )
        if len(self) >= MAX_CACHED_TOKENS:
            self.clear()
        if len(token) <= MAX_CACHED_LENGTH:
            self[token] = words
        return words


@dataclass(frozen=True)
class Words:
    """Text `i` is `codes[offsets[i]:offsets[i + 1]]`, and a code is a position in `vocabulary`."""

    vocabulary: pa.Array
    codes: Integers
    offsets: Integers

    @classmethod
    def split(cls, texts: pa.Array, lexicon: Lexicon) -> Self:
        """Python sees only the distinct tokens. The lexicon splits at any other white space."""
        tokens, token_offsets = _encode_tokens(texts)
        expansions = [" ".join([*MARKS, ""]), *map(lexicon.__getitem__, tokens.dictionary.to_pylist())]
        words, word_offsets = _encode_tokens(pa.array(expansions, TEXT))
        by_token = pa.ListArray.from_arrays(word_offsets, words.indices)[1:].take(tokens.indices)
        vocabulary = pc.ascii_rtrim(words.dictionary, " ")
        return cls(vocabulary, by_token.values.to_numpy(), by_token.offsets.to_numpy()[token_offsets])

    def join(self) -> pa.Array:
        words = self.vocabulary.take(self.codes)
        return pc.binary_join(pa.ListArray.from_arrays(self.offsets, words), pa.scalar(" ", TEXT))

    def keep(self, is_kept: Mask) -> Self:
        return type(self)(self.vocabulary, self.codes[is_kept], offsets_of(is_kept)[self.offsets])

    def count(self, is_counted: Mask) -> Integers:
        """How many of each text's words the mask selects."""
        return np.diff(offsets_of(is_counted)[self.offsets])

    def text_numbers(self) -> Integers:
        """The text that each word belongs to."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))


def offsets_of(lengths: Integers | Mask) -> Integers:
    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def utf8_of(texts: pa.Array) -> tuple[NDArray[np.uint8], Integers]:
    """The bytes of an array of TEXT, not copied, and each text's offset in them."""
    _, offset_buffer, data = texts.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64)[texts.offset : texts.offset + len(texts) + 1]
    return np.frombuffer(data, np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0]


def _encode_tokens(texts: pa.Array) -> tuple[pa.DictionaryArray, Integers]:
    """Cut after each space, and give each text's offset in the tokens.

    Tokens keep their space, so they can share the texts' bytes: Arrow's own split copies, and is slower.
    """
    letters, text_offsets = utf8_of(texts)
    is_edge = np.empty(len(letters) + 1, np.bool_)
    np.equal(letters, ord(" "), out=is_edge[1:])
    is_edge[text_offsets] = True
    edges = np.flatnonzero(is_edge).astype(np.int64, copy=False)
    tokens = pa.Array.from_buffers(TEXT, len(edges) - 1, [None, pa.py_buffer(edges), pa.py_buffer(letters)])
    return tokens.dictionary_encode(), np.searchsorted(edges, text_offsets)

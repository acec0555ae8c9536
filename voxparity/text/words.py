"""Many texts as one array of word codes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from voxparity.text.marks import MARKS

Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

MAX_CACHED_TOKENS = 300_000
# Longer tokens are sentences written without spaces, which seldom recur.
MAX_CACHED_LENGTH = 24


class Lexicon(dict[str, Sequence[str]]):
    """The words that each token becomes, worked out once. Marks stay as they are."""

    def __init__(self, rule: Callable[[str], Sequence[str]]) -> None:
        self.rule = rule

    def __missing__(self, token: str) -> Sequence[str]:
        words = (token,) if token in MARKS else tuple(self.rule(token))
        if len(self) >= MAX_CACHED_TOKENS:
            self.clear()
        if len(token) <= MAX_CACHED_LENGTH:
            self[token] = words
        return words


@dataclass(frozen=True)
class Words:
    """Text `i` is `codes[offsets[i]:offsets[i + 1]]`, and a code is a position in `vocabulary`."""

    vocabulary: list[str]
    codes: Integers
    offsets: Integers

    @classmethod
    def split(cls, texts: pa.Array, lexicon: Lexicon) -> Self:
        """Cut at plain spaces, which is fastest, and leave other white space to the lexicon."""
        tokens = pc.split_pattern(texts, " ")
        encoded = tokens.values.dictionary_encode()
        expansions = list(map(lexicon.__getitem__, encoded.dictionary.to_pylist()))
        flat = list(chain.from_iterable(expansions))
        vocabulary = list(dict.fromkeys(chain(MARKS, flat)))
        code_of = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
        by_token = pa.ListArray.from_arrays(
            offsets_of(np.fromiter(map(len, expansions), np.int32, len(expansions))),
            np.fromiter(map(code_of.__getitem__, flat), np.int32, len(flat)),
        )
        words = by_token.take(encoded.indices)
        return cls(vocabulary, words.values.to_numpy(), words.offsets.to_numpy()[tokens.offsets.to_numpy()])

    def join(self) -> pa.Array:
        words = pa.array(self.vocabulary, pa.large_string()).take(self.codes)
        return pc.binary_join(pa.ListArray.from_arrays(self.offsets, words), pa.scalar(" ", words.type))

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

"""Chooses a normalisation from the words of a corpus."""

import re
from collections import Counter
from typing import Literal

# Frequent in speech, and rare or absent in the neighbouring languages.
TELLTALE_WORDS: dict[Literal["fr", "en"], str] = {
    "fr": "les et est une dans pour pas qui sur avec vous nous je ce cette mais au aux sont très elle "
    "été être fait aussi alors oui donc qu c j était avez ont comme tout bonjour bonsoir merci ça à "
    "le des du il ils euh suis voilà aujourd hui deux trois quatre cinq vingt cent",
    "en": "the and you that this with have are they not it his she were but what from would there "
    "their which been had about can your yes yeah just know how my of is was for we he him her "
    "when who will hello thank one two three four five twenty hundred",
}
# Running French and English both reach 25%; a language that borrows from them stays far below.
MIN_SHARE = 0.1


def resolve_normalization(sample: list[str]) -> Literal["fr", "en", "basic"]:
    """The language whose commonest words fill the sample, or `basic` when none or both do."""
    counts = Counter(re.findall(r"[^\W\d_]+", " ".join(sample).lower()))
    hits = {name: sum(counts[word] for word in words.split()) for name, words in TELLTALE_WORDS.items()}
    best = max(hits, key=hits.__getitem__)
    is_clear = hits[best] >= 0.8 * sum(hits.values()) and hits[best] > MIN_SHARE * counts.total()
    return best if is_clear else "basic"

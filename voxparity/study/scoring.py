"""How texts are normalised and aligned."""

from typing import Literal

from pydantic import Field

from voxparity.study.base import Settings


class ScoringSettings(Settings):
    normalize: Literal["auto", "none", "basic", "fr", "en"] = Field(
        "auto", description="Text normalisation; `auto` picks `fr` or `en` from the corpus, else `basic`."
    )
    alignment: Literal["levenshtein", "sclite"] = Field(
        "levenshtein", description="`sclite` gives the counts of `sclite -D -F`."
    )
    unit: Literal["word", "character"] = Field("word", description="`character` gives character error rate.")
    replacements: dict[str, str] = Field(
        {}, description="A word or phrase, then what it is scored as; an empty text drops it."
    )
    glm: str | None = Field(None, description="A NIST global mapping file.")

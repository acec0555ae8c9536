"""The one spelling of a column name or a label."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Lower snake case, less Latin accents: `Durée (s)` is `duree_s`."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    kept = (c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in plain.lower())
    return "_".join(unicodedata.normalize("NFC", "".join(kept)).split())

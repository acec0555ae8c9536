"""Labels: trimmed, in one Unicode form, and with one spelling for each gender, role, split and speech type."""

import re
import unicodedata
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from voxparity.readers.arrays import EMPTY, NULL, map_distinct
from voxparity.slugs import slug

# How R, spreadsheets and databases write a missing value. Never applied to names, ids or transcripts.
MISSING = ("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "NaT", "\\N")
# Also missing where only a number, a date or a word of a fixed list could stand.
NOT_GIVEN = (*MISSING, "na", "None", "none", "-", "--", "–", "—", "?", ".")
# Outside these ranges lie all combining marks and unusual spaces.
_BEYOND_LATIN = r"[^\x{00}-\x{7f}\x{a1}-\x{2ff}]"


def _spellings(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in (meaning, *words.split())}


SPELLINGS = {
    "gender": _spellings(
        female="f w woman women females feminine female_feminine adult_female femme femmes feminin femelle "
        "weiblich mujer femenino",
        male="m h man men males masculine male_masculine adult_male homme hommes masculin "
        "mannlich hombre masculino",
        non_binary="nonbinary nb non_binaire",
        other="others autre autres transgender intersex divers diverse",
        unknown="u unk child enfant inconnu inconnue do_not_wish_to_say prefer_not_to_say unspecified "
        "not_specified undisclosed non_renseigne non_precise",
    ),
    "role": _spellings(
        anchor="anchors ancre ancres", punctual="ponctuel ponctuelle ponctuels", other="others autre autres"
    ),
    "split": _spellings(train="training trn apprentissage entrainement", eval="evaluation"),
    "speech_type": _spellings(
        prepared="planned scripted prepare preparee non_spontane non_spontanee non_spontaneous",
        spontaneous="unscripted spontane spontanee",
    ),
}


def canonical(column: str, label: str) -> str | None:
    """Our spelling of a label, if it is one that we know."""
    return SPELLINGS[column].get(slug(label))


def tidy(label: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u00a0\u202f]", " ", label.replace("\u200b", "")).strip())


def tidy_all(cells: pa.Array) -> pa.Array:
    """Blank cells become null."""
    if pc.string_is_ascii(cells).false_count and pc.match_substring_regex(cells, _BEYOND_LATIN).true_count:
        return map_distinct(cells, lambda label: tidy(label) or None)
    cells = pc.ascii_trim_whitespace(cells)
    is_blank = pc.equal(cells, EMPTY)
    return pc.if_else(is_blank, NULL, cells) if is_blank.true_count else cells


def without(cells: pa.Array, markers: tuple[str, ...]) -> pa.Array:
    is_marker = pc.is_in(cells, options=_lookup(markers))
    return pc.if_else(is_marker, NULL, cells) if is_marker.true_count else cells


@lru_cache
def _lookup(markers: tuple[str, ...]) -> pc.SetLookupOptions:
    return pc.SetLookupOptions(pa.array(markers))

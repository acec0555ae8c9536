"""The formats page lists what the readers know."""

from pathlib import Path

from voxparity.readers import FORMAT_PREFERENCE
from voxparity.readers.tables.names import ALIASES
from voxparity.study.sources import Source

PAGE = (Path(__file__).resolve().parents[2] / "docs/formats.md").read_text(encoding="utf-8")


def test_formats_are_listed_in_order_of_preference():
    places = [PAGE.index(f"`{name}`") for name in FORMAT_PREFERENCE]
    assert places == sorted(places)


def test_every_setting_and_column_name_is_there():
    names = {*Source.model_fields, *ALIASES, *" ".join(ALIASES.values()).split()} - {"path"}
    assert {name for name in names if f"`{name}`" not in PAGE} == set()

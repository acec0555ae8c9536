"""The user's own replacement list."""

import pytest

from tests.scoring.builders import rate, scored_text


@pytest.mark.parametrize(
    ("normalize", "replacements", "text", "expected"),
    [
        ("fr", {"Week-End": "weekend"}, "le week end, ce WEEK-END", "le weekend ce weekend"),
        ("fr", {"nonante": "90"}, "nonante 90", "quatre vingt dix quatre vingt dix"),
        ("fr", {"ben": "", "euh": ""}, "ben Benoît euh ben", "benoît"),
        ("en", {"new": "old", "new york": "nyc"}, "new New York newer", "old nyc newer"),
        ("en", {"a": "b", "b": "a"}, "a b a", "b a b"),
        ("en", {"C++": "cpp", "C#": r"c\1"}, "C, c++ or C# abc++", "c cpp or c one abc"),
        ("basic", {":fra": ""}, "mille:Fra waaw :fra :français", "mille waaw français"),
        ("basic", {"臺": "台"}, "我在臺北", "我在台北"),
        ("none", {"Colour": "color", "a.*": "x"}, "Colour colour a.* ab", "color colour x ab"),
        ("none", {"": "x", " ": "y"}, "a b", "a b"),
    ],
)
def test_replacements(normalize, replacements, text, expected):
    assert scored_text(text, normalize=normalize, replacements=replacements) == expected


def test_they_apply_to_both_sides_and_inside_markup():
    replacements = {"gonna": "going to"}
    assert rate("(gonna) { gonna / x } go", "gonna go", markup=True, replacements=replacements) == (0, 3)
    assert rate("Gonna", "going TO", alignment="sclite", replacements=replacements) == (0, 2)


def test_they_come_before_the_split_into_characters():
    assert rate("ok book", "okay book", unit="character", replacements={"ok": "okay"}) == (0, 8)

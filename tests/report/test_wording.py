import pytest

from voxparity.report import wording


@pytest.mark.parametrize(
    ("fraction", "shown"),
    [(0, "0.0%"), (0.0001, "<0.1%"), (0.2257, "22.6%"), (0.9999, ">99.9%"), (1, "100.0%"), (1.5, "150.0%")],
)
def test_a_part_never_rounds_to_all_or_nothing(fraction, shown):
    assert wording.percent(fraction) == shown


@pytest.mark.parametrize(
    ("rate", "other", "shown"),
    [(0.4904, 0.3856, "27% higher"), (0.1, 0.2, "50% lower"), (0.1, 0, "higher"), (0, 0, "the same")],
)
def test_relative_gaps(rate, other, shown):
    assert wording.relative(rate, other) == shown


def test_control_characters_go_and_scripts_stay():
    assert wording.printable("a\x1b[2Jb\nc\u202ed") == "a\ufffd[2Jb c\ufffdd"
    assert wording.printable("می\u200cخواهم हिन्दी") == "می\u200cخواهم हिन्दी"


def test_a_long_list_counts_what_it_leaves_out():
    assert wording.listed("abcde", most=3) == "a, b and 3 more"

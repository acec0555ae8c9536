import pytest

from tests.attribution.builders import Attributed
from voxparity.errors import InputError


def references(*ids, **others):
    return [{"id": name, "reference": "a b"} | others for name in ids]


def hypotheses(*ids, **others):
    return [{"id": name, "hypothesis": f"for {name}"} | others for name in ids]


def test_the_inline_column_covers_only_the_files_that_have_it():
    result = Attributed(
        [
            {"reference": "a", "hypothesis": "a"},
            {"reference": "a", "hypothesis": " "},
            {"reference": "a"},
            {"reference": "", "hypothesis": ""},
            {"reference": "a", "hypothesis": "", "status": "unreadable"},
            {"hypothesis": "a"},
            {"reference": "a", "file": "other"},
            {"reference": "a", "hypothesis": "a", "split": "train"},
            {"reference": "", "hypothesis": "a", "kind": "gap"},
        ]
    )
    assert result.outcomes == [
        *["scored", "missing", "missing", "scored"],
        *["unreadable", "no_reference", "not_covered"],
    ]
    assert result.hypotheses == ["a", " ", "", "", None, None, None]


def test_ids_join_in_any_order_and_the_rest_is_reported():
    result = Attributed(references("007", "7", "8"), hypotheses("7", "9", "007"))
    assert result.hypotheses == ["for 007", "for 7", ""]
    missing, unmatched = sorted(result.findings, key=lambda finding: finding.code)
    assert (missing.code, missing.file, missing.line, missing.example) == (
        "missing_hypotheses",
        "ref",
        3,
        "8",
    )
    assert (unmatched.code, unmatched.file, unmatched.line) == ("unmatched_hypotheses", "hyp", 2)
    assert "asr" in missing.message and "asr" in unmatched.message


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["a.mp3", "b.mp3"], ["a.wav", "b.WAV"]),
        (["a", "b"], ["/data/a.flac", r"C:\data\b.flac"]),
        (["x/a.mp3", "y/a.mp3"], ["/mnt/x/a.wav", "/mnt/y/a.wav"]),
        (["1/x/a.mp3", "2/x/a.mp3"], ["1/x/a.wav", "2/x/a.wav"]),
        (["a.mp3", "a.wav"], ["a.mp3", "a.wav"]),
    ],
)
def test_folder_and_audio_extension_are_set_aside(ours, theirs):
    result = Attributed(references(*ours), hypotheses(*reversed(theirs)))
    assert result.hypotheses == [f"for {name}" for name in theirs]
    assert not result.findings


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(["x/a", "y/a"], ["a"]), (["a"], ["x/a", "y/a"]), (["x/a", "z/a"], ["y/a", "z/a"])],
)
def test_namesakes_are_never_guessed(ours, theirs):
    with pytest.raises(InputError, match=r"hyp, line 1: .* is ambiguous"):
        Attributed(references(*ours), hypotheses(*theirs))


def test_a_namesake_does_not_take_a_segment_that_has_its_hypothesis():
    result = Attributed(references("x/a"), hypotheses("y/a", "x/a"))
    assert (result.hypotheses, result.counts) == (["for x/a"], {"unmatched_hypotheses": 1})


def test_only_sclite_folds_the_case_of_ids():
    assert Attributed(references("Ab"), hypotheses("aB"), alignment="sclite").hypotheses == ["for aB"]
    with pytest.raises(InputError, match="names 'aB', while the reference begins with id 'Ab'"):
        Attributed(references("Ab"), hypotheses("aB"))


def test_an_id_can_be_the_audio_file():
    segments = [{"id": name, "audio": f"/data/clip{name}.flac", "reference": "a"} for name in "12"]
    assert Attributed(segments, hypotheses("clip2.wav", "clip1")).hypotheses == ["for clip1", "for clip2.wav"]


def test_an_id_in_two_splits_needs_telling_apart():
    segments = references("1", split="dev") + references("1", split="test")
    with pytest.raises(InputError, match=r"hyp, line 1: .* more than one split or corpus"):
        Attributed(segments, hypotheses("1"))
    assert Attributed(segments, hypotheses("1", split="test")).outcomes == ["not_covered", "scored"]


def test_an_id_in_the_training_split_is_no_rival():
    assert Attributed(references("1", split="train") + references("1"), hypotheses("1")).outcomes == [
        "scored"
    ]


@pytest.mark.parametrize("name", ["a", "a.wav"])
def test_a_repeated_id_is_refused_with_both_places(name):
    with pytest.raises(InputError, match=r"hyp, line 3: .* repeated: .* hyp, line 1"):
        Attributed(references("a", "b"), hypotheses(name, "b", name))


def test_a_file_that_matches_nothing_is_refused_even_beside_one_that_does():
    with pytest.raises(InputError, match="other, line 2: no hypothesis in this file matches"):
        Attributed(references("a"), hypotheses("a") + hypotheses("z", file="other"))


def test_a_file_or_split_that_is_not_covered_is_set_aside():
    segments = references("a", "b") + references("c", file="other") + references("d", split="dev")
    result = Attributed(segments, hypotheses("a"))
    assert result.outcomes == ["scored", "missing", "not_covered", "not_covered"]
    assert result.counts == {"missing_hypotheses": 1, "not_covered": 2}


def test_an_empty_file_means_that_nothing_was_heard():
    assert Attributed(references("a") + references("b", file="other"), []).outcomes == ["missing"] * 2


def test_an_empty_file_covers_what_it_is_named_after():
    segments = [{"id": name, "episode": f"ep.{name}", "file": name, "reference": "x"} for name in "abc"]
    result = Attributed(segments, hypotheses("a"), files=["hyp", "out/ep.b.wav.txt"])
    assert result.outcomes == ["scored", "missing", "not_covered"]


def test_unreadable_audio_is_not_an_error_of_the_recogniser():
    result = Attributed(
        references("a", "b"), hypotheses("a", status="ok") + hypotheses("b", status="unreadable")
    )
    assert (result.outcomes, result.counts) == (["scored", "unreadable"], {"unreadable_audio": 1})


def test_long_texts_come_in_small_batches():
    result = Attributed([{"reference": "word " * 100_000, "hypothesis": "word"}] * 20)
    assert len(result.rows) == 20
    assert max(batch.nbytes for batch in result.batches) < 5_000_000

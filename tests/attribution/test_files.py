"""Joins and times from real files, through `voxparity.score`."""

import json

import pytest

import voxparity
from voxparity.errors import InputError

DIALOGUE = "r1 1 man 0 3 <o,f0,male> oui\nr1 1 woman 3 6 <o,f0,female> non\n"


@pytest.fixture
def score(tmp_path):
    def run(references, hypotheses, **settings):
        for folder, files in (("ref", references), ("hyp", hypotheses)):
            (tmp_path / folder).mkdir(exist_ok=True)
            for name, text in files.items():
                (tmp_path / folder / name).write_text(text)
        return summarise(voxparity.score(tmp_path / "ref", hyp=tmp_path / "hyp", **settings))

    return run


def summarise(scores):
    [system] = scores.systems.values()
    groups = {"all": system, **system["groups"]}
    counts = {name: (group["errors"], group["words"]) for name, group in groups.items()}
    return counts, {finding["code"]: finding for finding in scores.findings}


@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
@pytest.mark.parametrize(
    ("stm", "ctm", "expected", "code"),
    [
        ("r1 1 s 0 2 a b\nr2 1 s 0 2 c d\n", "r1 1 0 1 a\nr1 1 1 1 b\n", (2, 4), "missing_hypotheses"),
        (DIALOGUE, "r1 1 0.3 0.1 oui\nr1 1 1.5 0.1 non\n", (2, 2), "time_coverage"),
        (
            "r1 1 s 0 2 a b\nr1 1 s 2 4 IGNORE_TIME_SEGMENT_IN_SCORING\n",
            "r1 1 0 1 a\nr1 1 1 1 b\nr1 1 3 1 x\n",
            (0, 2),
            "ignored_words",
        ),
        ("r1 1 s 0 2 a b\n", "", (2, 2), "missing_hypotheses"),
    ],
    ids=["missing recording", "subsampled frames", "unannotated speech", "empty ctm"],
)
def test_faults_of_other_tools(score, stm, ctm, expected, code, alignment):
    counts, findings = score({"ref.stm": stm}, {"out.ctm": ctm}, alignment=alignment, normalize="none")
    assert counts["all"] == expected
    assert code in findings


def test_an_unsorted_ctm_on_channel_a(score):
    counts, findings = score({"ref.stm": DIALOGUE}, {"out.ctm": "r1 A 4.5 0.3 non\nr1 A 0.9 0.3 oui\n"})
    assert counts["all"] == (0, 2)
    assert "time_coverage" not in findings


def test_a_numeral_without_times_keeps_its_place(score):
    words = [{"word": "en", "start": 0, "end": 1}, {"word": "2019"}, {"word": "oui", "start": 2, "end": 3}]
    whisper = {"segments": [{"start": 0, "end": 3, "text": "en 2019 oui", "words": words}]}
    counts, _ = score(
        {"ref.stm": "r1 1 s 0 3 en 2019 oui\n"}, {"r1.json": json.dumps(whisper)}, normalize="none"
    )
    assert counts["all"] == (0, 3)


def test_utterances_are_scored_apart_and_an_untimed_episode_whole(score, tmp_path):
    reference = {"ref.csv": "id,episode,gender,reference\n1,r1,f,a b\n2,r1,m,c d\n"}
    assert score(reference, {"out.csv": "id,hypothesis\n1,a\n2,b c d\n"})[0]["all"] == (2, 4)
    (tmp_path / "hyp" / "out.csv").unlink()
    assert score(reference, {"r1.txt": "a\nb c d\n"})[0]["all"] == (0, 4)


@pytest.mark.parametrize(
    "hypotheses",
    [
        {"r1.txt": "one two three for five six seven\n"},
        {
            "r1.srt": "1\n00:00:00,000 --> 00:00:04,000\none two three for\n\n"
            "2\n00:00:04,000 --> 00:00:09,000\nfive six seven\n"
        },
    ],
)
def test_each_error_goes_to_the_speaker_of_its_word_and_overlap_to_nobody(score, hypotheses):
    stm = (
        "r1 1 man 0 3 <male> one two three\nr1 1 woman 3 6 <female> four five\n"
        "r1 1 man 6 9 <male> six\nr1 1 woman 7 9 <female> seven eight\n"
    )
    counts, findings = score({"ref.stm": stm}, hypotheses, normalize="none")
    assert counts == {"all": (1, 5), "male": (0, 3), "female": (1, 2)}
    assert "overlap_left_out" in findings


def test_a_uem_sets_aside_speech_and_words_alike(score):
    references = {"ref.stm": DIALOGUE, "ref.uem": "r1 1 0 3\n"}
    counts, _ = score(references, {"out.ctm": "r1 1 1 1 oui\nr1 1 4 1 x\nr1 1 9 1 y\n"})
    assert counts["all"] == (0, 1)


def test_a_ctm_for_other_recordings_is_refused(score):
    with pytest.raises(InputError, match=r"out\.ctm, line 1: no hypothesis in this file matches"):
        score({"ref.stm": DIALOGUE}, {"out.ctm": "r2 1 1 1 oui\n"})


def test_meetings_lose_their_overlap_and_say_so(real_data):
    [stm], [ctm] = (real_data.glob(f"sctk/rt04s/*.{kind}.filt") for kind in ("stm", "ctm"))
    scores = voxparity.score(stm, hyp=ctm)
    counts, _ = summarise(scores)
    as_sclite, findings = summarise(voxparity.score(stm, hyp=ctm, alignment="sclite"))
    messages = [finding["message"] for finding in scores.findings if finding["code"] == "overlap_left_out"]
    assert [" female " in message for message in messages] == [True, False]
    assert "overlap_scored" in findings
    for gender in ("female", "male"):
        (errors, words), (all_errors, all_words) = counts[gender], as_sclite[gender]
        assert all_words / 5 < words < all_words
        assert errors / words < all_errors / all_words - 0.1

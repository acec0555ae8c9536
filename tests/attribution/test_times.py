import random

import pytest

from tests.attribution.builders import Attributed, cue, said, word
from voxparity.attribution import tracks
from voxparity.errors import InputError

DIALOGUE = [said(0, 3, "oui", "m"), said(3, 6, "non", "f")]


def ignored(start, end, **others):
    return said(start, end, None, kind="ignored", **others)


def test_a_word_goes_to_the_segment_that_holds_its_midpoint():
    words = [word(2.9, 3.3, "c"), word(2.7, 3.1, "b"), word(0, 1, "a"), word(5, 6, "d")]
    result = Attributed(DIALOGUE, words)
    assert (result.hypotheses, result.passages, result.counts) == (["a b", "c d"], [None, None], {})


def test_words_near_a_segment_join_it_and_words_far_from_all_are_nobodys():
    segments = [said(2, 4, "a"), said(4, 10, "", kind="gap"), said(10, 12, "b")]
    times = {"before": 0.5, "a": 3, "late": 4.3, "x": 6, "y": 7, "early": 9.7, "b": 11, "after": 20}
    result = Attributed(segments, [word(at, at + 0.2, text) for text, at in times.items()])
    assert result.hypotheses == ["a late", "early b"]
    assert (result.strays, result.counts) == (["before", "x y", "after"], {"unattributed_words": 4})


def test_sclite_charges_words_between_segments_to_the_next():
    words = [word(3, 4, "a"), word(5, 6, "x"), word(11, 12, "b"), word(20, 21, "y")]
    result = Attributed([said(2, 4, "a"), said(10, 12, "b")], words, alignment="sclite")
    assert (result.hypotheses, result.strays) == (["a", "x b y"], [])


@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
def test_words_in_an_ignored_segment_are_set_aside(alignment):
    words = [word(0, 1, "a"), word(1, 2, "b"), word(2, 2.2, "x")]
    result = Attributed([said(0, 2, "a b"), ignored(2, 4)], words, alignment=alignment)
    assert (result.hypotheses, result.strays, result.counts) == (["a b"], [], {"ignored_words": 1})


def test_words_outside_the_scored_regions_are_set_aside():
    regions = [{"episode": "r1", "channel": "1", "start": start, "end": start + 10} for start in (10, 30)]
    times = {"out": 5, "a": 12, "stray": 16, "between": 25, "b": 39, "c": 41, "past": 50}
    words = [word(at, at + 0.5, text) for text, at in times.items()]
    result = Attributed([said(11, 14, "a"), said(38, 42, "b c")], words, regions)
    assert (result.hypotheses, result.strays, result.counts["ignored_words"]) == (["a", "b c"], ["stray"], 3)


def test_overlapped_speech_is_left_out_and_reported_by_gender():
    segments = [
        said(0, 10, "a b", "m", gender="male"),
        said(4, 6, "c d", "f", gender="female"),
        said(10, 12, "e", "f", gender="female"),
    ]
    words = [word(at, at + 1, text) for text, at in zip("acdbe", [1, 4, 5, 8, 10], strict=True)]
    result = Attributed(segments, words)
    assert (result.outcomes, result.hypotheses) == (["overlap", "overlap", "scored"], [None, None, "e"])
    women, men = (finding.message for finding in result.findings)
    assert "of female speakers (2.0 s)" in women and "of male speakers (10.0 s)" in men
    assert Attributed(segments, words, alignment="sclite").counts["overlap_scored"] == 2


@pytest.mark.parametrize(
    ("second", "outcomes"),
    [
        (said(2.99, 6, "non", "f"), ["scored", "scored"]),
        (said(2.75, 6, "non", "f"), ["scored", "scored"]),
        (said(2.7, 6, "non", "f"), ["overlap", "overlap"]),
        (said(1, 1.1, "non", "f"), ["overlap", "overlap"]),
        (said(0, 3, "non", "f"), ["overlap", "overlap"]),
        (said(1, 5, "", "f"), ["scored", "scored"]),
        (said(1, 5, None, "f"), ["overlap", "no_reference"]),
        (said(2, 6, "non", "m"), ["scored", "scored"]),
        (ignored(1, 5), ["overlap"]),
        (ignored(2.9, 5), ["scored"]),
    ],
)
def test_what_counts_as_overlap(second, outcomes):
    assert Attributed([DIALOGUE[0], second], [word(1, 2, "oui"), word(4, 5, "non")]).outcomes == outcomes


def test_one_speakers_overlapping_segments_are_a_passage():
    result = Attributed([said(0, 3, "a", "m"), said(2, 5, "b", "m")], [word(1, 2, "a"), word(2, 3, "b")])
    assert (result.hypotheses, result.passages) == (["a b", ""], [0, 0])


@pytest.mark.parametrize(
    ("ours", "theirs"), [("AB", "ab"), ("AB", "12"), ("12", "AB"), ("01", "12"), ("AB", "01")]
)
def test_separate_channels_are_not_overlap(ours, theirs):
    segments = [said(0, 3, "oui", "m", channel=ours[0]), said(0, 3, "non", "f", channel=ours[1])]
    words = [word(1, 2, "non", channel=theirs[1]), word(1, 2, "oui", channel=theirs[0])]
    assert Attributed(segments, words).hypotheses == ["oui", "non"]


@pytest.mark.parametrize(("ours", "theirs"), [("1", "A"), ("0", "1"), ("0", "A"), (None, "1"), ("1", None)])
def test_a_single_channel_goes_by_many_names(ours, theirs):
    assert Attributed([said(0, 3, "a", channel=ours)], [word(1, 2, "a", channel=theirs)]).hypotheses == ["a"]


def test_the_other_side_of_a_call_is_not_this_one():
    words = [word(1, 2, "a", channel="A"), word(1, 2, "x", channel="B")]
    result = Attributed([said(0, 3, "a", channel="A")], words)
    assert (result.hypotheses, result.counts) == (["a"], {"unmatched_hypotheses": 1})


def test_a_mix_of_two_channels_has_overlap():
    segments = [said(0, 3, "oui", "m", channel="A"), said(0, 3, "non", "f", channel="B")]
    assert Attributed(segments, [word(1, 2, "oui")]).outcomes == ["overlap", "overlap"]


def test_a_missing_episode_is_deletions_unless_its_whole_file_is_missing():
    segments = [said(0, 2, "a"), said(0, 2, "b", episode="r2"), said(0, 2, "c", episode="r3", file="other")]
    result = Attributed(segments, [word(0, 1, "a", episode="audio/r1.wav")])
    assert result.outcomes == ["scored", "missing", "not_covered"]


def test_a_clock_that_runs_slow_is_reported():
    assert Attributed(DIALOGUE, [word(0.9, 1.2, "oui"), word(4.5, 4.8, "non")]).counts == {}
    assert Attributed(DIALOGUE, [word(0.3, 0.4, "oui"), word(1.5, 1.6, "non")]).counts["time_coverage"] == 1


@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
def test_a_ctm_may_name_utterances_and_count_from_their_starts(alignment):
    segments = [said(30, 33, "a b", id="u1"), said(31, 36, "c", id="u2")]
    words = [word(1, 2, "b", episode="u1"), word(0, 1, "a", episode="u1"), word(0, 1, "c", episode="u2")]
    result = Attributed(segments, words, alignment=alignment)
    assert (result.hypotheses, result.counts) == (["a b", "c"], {})


def test_a_recording_may_be_named_after_its_audio():
    segments = [row | {"audio": "/data/take2.flac"} for row in DIALOGUE]
    words = [word(1, 2, "oui", episode="take2"), word(4, 5, "non", episode="take2")]
    assert Attributed(segments, words).hypotheses == ["oui", "non"]


@pytest.mark.parametrize("column", ["split", "corpus", "show"])
def test_two_recordings_with_one_name_are_refused(column):
    with pytest.raises(InputError, match="hyp, line 1: 'r1' is a name in more than one"):
        Attributed([said(0, 3, "a", **{column: "x"}), said(3, 6, "b", **{column: "y"})], [word(1, 2, "a")])


def test_two_files_may_share_a_recording_but_not_a_stretch_of_it():
    first = word(1, 2, "oui")
    assert Attributed(DIALOGUE, [word(4, 5, "non", file="b"), first]).hypotheses == ["oui", "non"]
    with pytest.raises(InputError, match=r"b, line 2: .* repeated: .* hyp, line 1"):
        Attributed(DIALOGUE, [first, word(1.1, 2, "oui", file="b")])


def test_speech_with_a_hypothesis_by_id_and_one_by_time_is_refused():
    with pytest.raises(InputError, match="repeated"):
        Attributed([said(0, 3, "a", id="u")], [{"id": "u", "hypothesis": "a"}, word(1, 2, "a", file="b")])


def test_rows_cut_as_the_reference_is_join_one_to_one():
    segments = [said(0, 3.004, "a"), said(2, 6, "b"), said(6, 7, "c"), said(8, 9, "d"), said(8, 9, "e")]
    rows = [cue(2, 6, "b"), cue(0, 3, "a"), cue(6, 7, "", status="unreadable"), cue(8, 9, "d e")]
    result = Attributed(segments, rows)
    assert result.outcomes == ["scored", "scored", "unreadable", "overlap", "overlap"]
    assert (result.hypotheses[:2], set(result.passages)) == (["a", "b"], {None})


def test_timed_rows_whose_ids_mean_nothing_go_by_time():
    rows = [cue(0, 3, "oui", id="0", kind="utterance"), cue(3, 6, "non", id="1", kind="utterance")]
    assert Attributed(DIALOGUE, rows).hypotheses == ["oui", "non"]


def test_cues_that_ignore_speaker_changes_make_passages():
    segments = [*DIALOGUE, said(6, 8, "si", "m"), said(20, 22, "bon", "f")]
    cues = [cue(0, 4, "oui"), cue(4, 8.2, "non si"), cue(12, 15, "sous-titres"), cue(19, 25, "bon")]
    result = Attributed(segments, cues)
    assert (result.hypotheses, result.passages) == (["oui non si", "", "", "bon"], [0, 0, 0, None])
    assert result.strays == ["sous-titres"]


@pytest.mark.parametrize("name", [{"episode": "r1"}, {"id": "r1"}])
def test_an_untimed_episode_is_one_passage_in_time_order(name):
    result = Attributed(DIALOGUE[::-1], [name | {"hypothesis": "oui non"}])
    assert [(row["reference"], row["hypothesis"], row["passage"]) for row in result.rows] == [
        ("oui", "oui non", 1),
        ("non", "", 1),
    ]


def test_an_untimed_reference_takes_timed_words_as_one_passage():
    result = Attributed([said(None, None, "a"), said(None, None, "b")], [word(70, 71, "b"), word(1, 2, "a")])
    assert (result.hypotheses, result.passages, result.counts) == (["a b", ""], [0, 0], {})


def test_an_episode_has_one_untimed_text():
    with pytest.raises(InputError, match=r"hyp, line 2: .* repeated"):
        Attributed(DIALOGUE, [{"episode": "r1", "hypothesis": "oui"}] * 2)


def test_overlap_in_a_passage_keeps_its_words_away_from_its_neighbours():
    segments = [*DIALOGUE, said(4, 5, "si", "m"), said(6, 8, "bon", "m")]
    result = Attributed(segments, [{"episode": "r1", "hypothesis": "oui non si bon"}])
    assert result.outcomes == ["scored", "overlap", "overlap", "scored"]
    assert [row["reference"] for row in result.rows] == ["oui", "non", "si", "bon"]


def test_text_that_runs_through_unscored_speech_is_not_charged_to_the_segments_beside_it():
    segments = [*DIALOGUE, ignored(6, 20), said(20, 22, "si", "m"), said(22, 24, "bon", "f")]
    whole = Attributed(segments, [{"episode": "r1", "hypothesis": "oui non x y z si bon"}])
    assert whole.outcomes == ["scored", "overlap", "overlap", "scored"]
    apart = Attributed(segments, [cue(0, 6.2, "oui non"), cue(6.2, 20, "x y z"), cue(20, 24, "si bon")])
    assert (apart.outcomes, apart.hypotheses) == (["scored"] * 4, ["oui non", "", "si bon", ""])


def test_a_recording_with_nothing_to_score_takes_no_words():
    result = Attributed([ignored(0, 5), said(0, 1, "a", episode="r2")], [word(1, 2, "x"), word(7, 8, "y")])
    assert (result.outcomes, result.strays, result.counts["ignored_words"]) == (["missing"], ["y"], 1)


@pytest.mark.parametrize("alignment", ["levenshtein", "sclite"])
def test_row_order_and_batch_size_change_nothing(alignment, monkeypatch):
    rng = random.Random(1)
    segments, words = [], []
    for episode in "abcdef":
        for start in rng.sample(range(60), 15):
            segments.append(said(start, start + rng.uniform(0.5, 3), "a", rng.choice("mf"), episode=episode))
        words += [word(at / 4, at / 4 + 0.2, f"w{at}", episode=episode) for at in rng.sample(range(260), 90)]
    segments = [row | {"segment": number} for number, row in enumerate(segments)]
    expected = Attributed(segments, words, alignment=alignment)
    monkeypatch.setattr(tracks, "BATCH_ROWS", 40)
    result = Attributed(rng.sample(segments, 90), rng.sample(words, 540), alignment=alignment)
    assert len(result.batches) > len(expected.batches)
    assert (result.hypotheses, result.outcomes, result.counts) == (
        expected.hypotheses,
        expected.outcomes,
        expected.counts,
    )
    assert sorted(result.strays) == sorted(expected.strays)

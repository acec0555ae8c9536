import numpy as np
import pytest

from tests.transcription.builders import tones, write_audio
from voxparity.transcription.audio import read_clips
from voxparity.transcription.cuts import Cut

RATE = 16_000


def read(path, *spans, channel=None, duration=None):
    problems = {}
    jobs = [
        (str(number), Cut(str(path), *span, channel, None, duration)) for number, span in enumerate(spans)
    ]
    return {clip.key: clip.samples for clip in read_clips(jobs, RATE, problems)}, problems


def pitch(samples):
    return round(np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples), -2)


@pytest.mark.parametrize(
    ("name", "codec", "rate"),
    [
        ("a.wav", "pcm_mulaw", 8_000),
        ("a.wav", "pcm_s24le", 96_000),
        ("a.flac", "flac", 22_050),
        ("a.mp3", "libmp3lame", 44_100),
        ("a.opus", "libopus", 48_000),
        ("a.m4a", "aac", 44_100),
    ],
)
def test_cuts_are_exact_in_any_codec_and_rate(tmp_path, name, codec, rate):
    signal = tones(300, 500, 700, 900, rate=rate)
    write_audio(tmp_path / name, signal, signal, rate=rate, codec=codec)
    clips, problems = read(tmp_path / name, (2, 3), (0.5, 3.5), (1, 2), (0, None))
    assert not problems
    assert [len(clips[key]) for key in "012"] == [RATE, 3 * RATE, RATE]
    assert len(clips["3"]) == pytest.approx(4 * RATE, rel=0.01)
    edge = RATE // 100
    assert [pitch(clips["0"][:edge]), pitch(clips["0"][-edge:]), pitch(clips["2"][:edge])] == [700, 700, 500]


def test_a_cut_is_the_same_whatever_is_read_with_it(tmp_path):
    write_audio(tmp_path / "a.mp3", tones(300, 500, 700, rate=44_100), rate=44_100, codec="libmp3lame")
    alone, _ = read(tmp_path / "a.mp3", (1.7, 2.3))
    together, _ = read(tmp_path / "a.mp3", (1.7, 2.3), (0, 3), (0.1, 0.2))
    assert np.array_equal(alone["0"], together["0"])


def test_channels_are_mixed_unless_one_is_asked_for(tmp_path):
    write_audio(tmp_path / "a.wav", tones(300), tones(500))
    assert np.allclose(read(tmp_path / "a.wav", (0, 1))[0]["0"], (tones(300) + tones(500)) / 2, atol=1e-3)
    assert pitch(read(tmp_path / "a.wav", (0, 1), channel=1)[0]["0"]) == 500
    assert read(tmp_path / "a.wav", (0, 1), channel=2)[1] == {"0": "the file has only 2 channels"}


def test_a_segment_past_the_end_is_unreadable_unless_only_just(tmp_path):
    write_audio(tmp_path / "a.wav", tones(300, 500))
    clips, problems = read(tmp_path / "a.wav", (1, 2.2), (1, 4), (5, 6), (1, 1))
    assert {key: len(samples) for key, samples in clips.items()} == {"0": RATE, "3": RATE // 10}
    assert problems.keys() == {"1", "2"}


def test_a_file_that_is_the_segment_is_not_cut_again(tmp_path):
    write_audio(tmp_path / "a.wav", tones(300, 500))
    assert len(read(tmp_path / "a.wav", (60, 62))[0]["0"]) == 2 * RATE


@pytest.mark.parametrize(
    ("name", "codec"), [("a.flac", "flac"), ("a.mp3", "libmp3lame"), ("a.wav", "pcm_s16le")]
)
def test_a_truncated_file_gives_what_it_still_holds(tmp_path, name, codec):
    write_audio(tmp_path / name, tones(*[300] * 10), codec=codec)
    content = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(content[: len(content) // 2])
    clips, problems = read(tmp_path / name, (0, 1), (8, 9), (0, None), duration=10)
    assert (clips.keys(), problems.keys()) == ({"0"}, {"1", "2"})


@pytest.mark.parametrize("content", [b"", b"not audio", b"RIFF\0\0\0\0WAVE"])
def test_what_is_not_audio_is_a_problem_and_not_a_crash(tmp_path, content):
    (tmp_path / "a.wav").write_bytes(content)
    clips, problems = read(tmp_path / "a.wav", (0, 1), (0, None))
    assert (clips, problems.keys()) == ({}, {"0", "1"})

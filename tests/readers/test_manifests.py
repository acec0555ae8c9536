"""Kaldi, Lhotse and Common Voice."""

import pytest

from tests.readers.builders import codes, json_lines, picked, records, refusal

KALDI = {
    "text": "u1 a b\nu2\n",
    "utt2spk": "u2 bob\nu1 ann\n",
    "spk2gender": "ann f\nbob m\n",
    "segments": "u1 r 0 2\nu2 r 2 -1\n",
    "reco2dur": "r 9.5\n",
    "reco2file_and_channel": "r news A\n",
    "wav.scp": "r audio/news one.wav\n",
}
RELEASE_HEADER = "client_id\tpath\tsentence\tup_votes\tgender\n"


@pytest.fixture
def kaldi(file):
    def write_directory(**changes):
        files = {name: content for name, content in (KALDI | changes).items() if content is not None}
        return {file(f"data/test/{name}", content).parent for name, content in files.items()}.pop()

    return write_directory


def test_a_kaldi_directory(kaldi, file):
    audio = file("audio/news one.wav", b"")
    rows = records(kaldi())
    assert picked(rows, "id", "speaker", "gender", "episode", "channel", "end", "reference", "audio") == [
        ("u1", "ann", "female", "news", "A", 2.0, "a b", str(audio)),
        ("u2", "bob", "male", "news", "A", 9.5, "", str(audio)),
    ]
    assert records(kaldi() / "text") == rows


def test_kaldi_utterances_without_segments_are_whole_recordings(kaldi):
    folder = kaldi(segments=None, spk2gender=None, reco2dur="u1 3\nu2 4\n", utt2gender="u1 non_binary\n")
    assert picked(records(folder), "duration", "gender") == [(3, "non_binary"), (4, None)]


def test_a_wav_scp_command_is_never_run(kaldi, tmp_path):
    folder = kaldi(**{"wav.scp": f"r touch {tmp_path}/ran |\n"})
    assert picked(records(folder), "audio") == [None, None]
    assert codes(folder) == {"audio_command": 2} and not (tmp_path / "ran").exists()


def test_an_utterance_missing_from_one_kaldi_file_is_kept_and_reported(kaldi):
    folder = kaldi(text="u1 a\n")
    assert picked(records(folder), "id", "reference") == [("u1", "a"), ("u2", None)]
    assert codes(folder) == {"kaldi_incomplete": 1}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("spk2gender", "ann f\nbob 2\n"),
        ("segments", "u1 r 0 2\nu2 r 2 x\n"),
        ("text", "u1 a\nu1 b\n"),
        ("utt2spk", "u1 a\nu2 b c\n"),
    ],
)
def test_a_kaldi_fault_is_located_in_its_own_file(kaldi, name, content):
    folder = kaldi(**{name: content})
    error = refusal(folder)
    assert (error.file, error.line) == (str(folder / name), 2)


def test_one_kaldi_file_serves_as_metadata(kaldi, file):
    rows = records(kaldi() / "spk2gender", "metadata")
    assert picked(rows, "speaker", "gender") == [("ann", "female"), ("bob", "male")]
    assert "`header`" in refusal(file("speakers.tsv", "s1\tF\ns2\tM\n"), "metadata").remedy


def supervision(key, start, **fields):
    return {"id": key, "recording_id": "r", "start": start, "duration": 2, "channel": 0, "text": "a"} | fields


def cut(start, *supervisions):
    return {"id": "c", "start": start, "duration": 9, "supervisions": supervisions, "type": "MonoCut"}


def test_times_inside_a_cut_are_relative_to_it(file):
    mixed = {
        "id": "m",
        "type": "MixedCut",
        "tracks": [{"cut": cut(50, supervision("s3", 1)), "offset": 4}, {"cut": {"type": "PaddingCut"}}],
    }
    cuts = [cut(30, supervision("s1", 0)), cut(31, supervision("s1", -1), supervision("s2", 3)), mixed]
    path = file("cuts.jsonl.gz", json_lines([*cuts, cut(33, supervision("s1_sp0.9", 0))]))
    assert picked(records(path), "id", "start", "end") == [("s1", 30, 32), ("s2", 34, 36), ("s3", 51, 53)]
    assert codes(path) == {"shared_supervision": 1, "augmented_copy": 1}


def test_lhotse_takes_audio_from_recordings_and_columns_from_custom(file, tmp_path):
    sources = [{"type": "file", "channels": [0], "source": "/audio/r.wav"}]
    file("a_recordings_dev.jsonl", json_lines([{"id": "r", "sources": sources, "duration": 60}]))
    items = [
        supervision("s1", 0, text=None),
        supervision("s2", 3, custom={"Age": 30, "show": "news", "words": [1]}),
    ]
    file("a_supervisions_dev.jsonl", json_lines(items))
    assert picked(records(tmp_path), "audio", "reference", "age", "show") == [
        ("/audio/r.wav", None, None, None),
        ("/audio/r.wav", "a", "30", "news"),
    ]


def test_a_lhotse_line_of_another_shape_is_located(file):
    error = refusal(file("a.jsonl", json_lines([supervision("s1", 0), {"id": "s2", "recording_id": "r"}])))
    assert error.line == 2 and "'start'" in error.cause


def test_a_common_voice_release_counts_each_clip_once(file, tmp_path):
    clips = {name: f'c\t{name}.mp3\t"Oh, no"\t2\tfemale_feminine\n' for name in ("train", "test", "other")}
    for name, row in clips.items():
        file(f"{name}.tsv", RELEASE_HEADER + row)
    file("validated.tsv", RELEASE_HEADER + clips["train"] + clips["test"])
    file("clip_durations.tsv", "clip\tduration[ms]\ntrain.mp3\t1500\ntest.mp3\t2250\n")
    file("reported.tsv", "sentence\tsentence_id\treason\na\t1\tspelling\n")
    file("clips/test.mp3", b"")
    assert picked(records(tmp_path), "split", "duration", "reference", "audio") == [
        ("test", 2.25, '"Oh, no"', f"{tmp_path}/clips/test.mp3"),
        ("train", 1.5, '"Oh, no"', f"{tmp_path}/clips/train.mp3"),
    ]
    assert codes(tmp_path) == {"files_skipped": 3}
    file("train.tsv", RELEASE_HEADER)
    file("test.tsv", RELEASE_HEADER)
    assert picked(records(tmp_path), "id") == ["train.mp3", "test.mp3"]


def test_spontaneous_speech_releases(file):
    content = "client_id\taudio_id\taudio_file\tduration_ms\tprompt\ttranscription\nc\t1\tx.mp3\t1500\tWhy?\tbecause\n"
    assert picked(records(file("ss-corpus-en.tsv", content)), "duration", "reference") == [(1.5, "because")]


def test_a_librispeech_readers_name_may_hold_the_separator(file):
    path = file(
        "SPEAKERS.TXT", "; notes\n;ID  |SEX| SUBSET |MINUTES| NAME\n60   | M | train | 20.18 | |A|B\n"
    )
    assert picked(records(path, "metadata"), "speaker", "gender", "name") == [("60", "male", "|A|B")]

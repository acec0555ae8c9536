import json
import os
import shlex
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

import voxparity
from tests.transcription.builders import LISTENER, elsewhere, read_rows, run, script, tones, write_audio
from voxparity.errors import InputError
from voxparity.transcription import decoding, extras
from voxparity.transcription.statuses import judge

PITCHES = [300, 400, 500, 600, 700, 800]
TEXTS = [f"{pitch} 1.0" for pitch in PITCHES]


@pytest.fixture
def reference(tmp_path):
    write_audio(tmp_path / "audio" / "r1.wav", tones(*PITCHES))
    rows = [
        f"u{at},{'ab'[at % 2]},{'fm'[at % 2]},{at},{at + 1},audio/r1.wav,{TEXTS[at]}\n" for at in range(6)
    ]
    (tmp_path / "ref.csv").write_text("id,speaker,gender,start,end,audio,reference\n" + "".join(rows))
    return tmp_path / "ref.csv"


@pytest.fixture
def listener(tmp_path):
    return script(tmp_path, LISTENER, tmp_path / "log")


def requests(folder):
    return [json.loads(line) for line in (folder / "log").read_text().splitlines()]


def errors_and_words(reference):
    [system] = voxparity.score(reference, hyp=reference.parent / "hyp.csv", normalize="none").systems.values()
    return system["errors"], system["words"]


def test_one_process_hears_every_segment_with_its_speaker(reference, listener, tmp_path):
    rows, findings = run(reference, command=listener, language="fr")
    assert [(row["id"], row["hypothesis"], row["status"]) for row in rows] == [
        (f"u{at}", text, "ok") for at, text in enumerate(TEXTS)
    ]
    heard = requests(tmp_path)
    assert [request["speaker"] for request in heard] == list("ababab")
    assert len({(request["process"], request["language"]) for request in heard}) == 1
    assert (findings, errors_and_words(reference)) == ([], (0, 12))
    run(reference, command=listener, language="fr", speakers=False)
    assert [request["speaker"] for request in requests(tmp_path)[6:]] == [None] * 6


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("ref.stm", "r1 1 a 0 1 300 1.0\nr1 1 b 2 3 500 1.0\n", 4),
        ("ref.stm", "call A a 0 1 900 1.0\ncall B b 0 1 1000 1.0\n", 4),
        ("ref.csv", "audio,start,end,text\naudio/r1.wav,0,1,300 1.0\naudio/x/clip.wav,0,1,200 1.0\n", 4),
        ("ref.csv", "audio,text\naudio/x/clip.wav,200 1.0\naudio/y/clip.wav,100 1.0\n", 4),
        ("ref.csv", "id,episode,start,end,text\nsolo,elsewhere,30,31,1100 1.0\n", 2),
        ("ref.csv", "id,episode,text\n1,solo,1100\n2,solo,1.0\n", 2),
        (
            "ref.csv",
            "id,corpus,audio,text\n-1,x,audio/x/clip.wav,200 1.0\n-1,y,audio/y/clip.wav,100 1.0\n",
            4,
        ),
        (
            "ref.json",
            '{"audio_filepath": "audio/r1.wav", "offset": 1, "duration": 1, "text": "400 1.0"}\n',
            2,
        ),
    ],
    ids=[
        "times",
        "channels",
        "audio and times",
        "audio",
        "named by id",
        "untimed turns",
        "shared ids",
        "nemo",
    ],
)
def test_the_output_joins_back_whatever_names_the_reference_has(reference, listener, name, content, words):
    folder = reference.parent / "audio"
    write_audio(folder / "call.wav", tones(900), tones(1000))
    for path, pitch in {"x/clip.wav": 200, "y/clip.wav": 100, "solo.wav": 1100}.items():
        write_audio(folder / path, tones(pitch))
    reference = reference.with_name(name)
    reference.write_text(content)
    run(reference, command=listener, audio=None if "audio" in content else str(folder))
    assert errors_and_words(reference) == (0, words)


@pytest.mark.parametrize(
    ("name", "files"),
    [
        (
            "kaldi",
            {
                "kaldi/text": "u1 400 1.0\n",
                "kaldi/utt2spk": "u1 a\n",
                "kaldi/segments": "u1 rec 1 2\n",
                "kaldi/wav.scp": "rec FOLDER/clips/r1.wav\n",
            },
        ),
        (
            "cuts.jsonl",
            {
                "cuts.jsonl": '{"id": "c", "type": "MonoCut", "start": 1, "duration": 3, "channel": 0, '
                '"supervisions": [{"id": "u1", "recording_id": "rec", "start": 1, "duration": 1, '
                '"channel": 0, "text": "500 1.0"}], "recording": {"id": "rec", "sources": '
                '[{"type": "file", "channels": [0], "source": "FOLDER/clips/r1.wav"}]}}\n'
            },
        ),
        ("test.tsv", {"test.tsv": "client_id\tpath\tsentence\tup_votes\tgender\na\tone.wav\t200 1.0\t2\t\n"}),
    ],
    ids=["kaldi", "lhotse", "common voice"],
)
def test_corpus_listings_lead_to_their_audio(tmp_path, listener, name, files):
    write_audio(tmp_path / "clips" / "r1.wav", tones(*PITCHES))
    write_audio(tmp_path / "clips" / "one.wav", tones(200))
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(content.replace("FOLDER", str(tmp_path)))
    run(tmp_path / name, command=listener)
    assert errors_and_words(tmp_path / name) == (0, 2)


def test_the_manuals_example_is_a_working_command(reference, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "transcription.md").read_text(encoding="utf-8")
    script(tmp_path, manual.split("```python")[1].split("```")[0])
    rows, _ = run(reference, command=[sys.executable, "recogniser.py"], directory=str(tmp_path))
    assert {row["hypothesis"] for row in rows} == {"your recogniser's words"}


def test_only_what_changed_is_decoded_again(reference, listener, tmp_path):
    def decoded():
        before = len(requests(tmp_path))
        run(reference, command=listener)
        return len(requests(tmp_path)) - before

    run(reference, command=listener)
    written = (tmp_path / "hyp.csv").stat().st_mtime_ns
    (tmp_path / "audio").rename(tmp_path / "moved")
    reference.write_text(reference.read_text().replace("audio/", "moved/"))
    assert (decoded(), (tmp_path / "hyp.csv").stat().st_mtime_ns) == (0, written)
    reference.write_text(reference.read_text().replace(",5,6,", ",5.5,6,"))
    assert decoded() == 1
    write_audio(tmp_path / "moved" / "r1.wav", tones(*PITCHES[::-1]))
    assert decoded() == 6
    script(tmp_path, LISTENER + "# The next version.")
    assert decoded() == 6


def test_a_killed_run_resumes_where_it_stopped(reference, listener, tmp_path):
    def kept():
        for path in tmp_path.rglob("*.sqlite"):
            with suppress(sqlite3.OperationalError), closing(sqlite3.connect(path)) as store:
                return len(store.execute("select * from texts").fetchall())
        return 0

    arguments = ["transcribe", reference, "--command", shlex.join(listener), "-o", tmp_path / "hyp.csv"]
    command = [sys.executable, "-m", "voxparity", *arguments]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    (tmp_path / "log.pause").touch()
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        give_up = time.monotonic() + 120
        while kept() < 3 and process.poll() is None and time.monotonic() < give_up:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGKILL)
    assert (len(requests(tmp_path)), (tmp_path / "hyp.csv").exists()) == (3, False)
    (tmp_path / "log.pause").unlink()
    subprocess.run(command, env=environment, check=True)
    assert [request["hertz"] for request in requests(tmp_path)] == PITCHES
    assert [row["hypothesis"] for row in read_rows(tmp_path / "hyp.csv")] == TEXTS


def test_tasks_give_the_same_file_and_keep_each_speaker_together(reference, listener, tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "TASK_SEGMENTS", 2)
    reference.write_text(reference.read_text() + "past,a,f,50,51,audio/r1.wav,x\n")
    rows, [finding] = run(reference, elsewhere, command=listener)
    assert [row["hypothesis"] for row in rows] == [*TEXTS, ""]
    assert "ends before" in finding.example
    assert len({(request["speaker"], request["process"]) for request in requests(tmp_path)}) == 2


def test_unreadable_audio_is_marked_and_never_scored(reference, listener, tmp_path):
    (tmp_path / "broken.wav").write_text("not audio")
    reference.write_text(
        reference.read_text() + "x,a,f,0,1,broken.wav,a\ny,a,f,0,1,gone.wav,a\nz,a,f,0,1,,a\n"
    )
    rows, [finding] = run(reference, command=listener)
    assert [row["status"] for row in rows] == ["ok"] * 6 + ["unreadable"] * 3
    assert (finding.code, finding.count, finding.line) == ("unreadable_audio", 3, 8)
    assert errors_and_words(reference) == (0, 12)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n1,a\n", "no audio was found"),
        ("audio,text\ngone.wav,a\n", "none of the audio could be read"),
    ],
)
def test_a_reference_without_audio_is_refused(reference, listener, content, message):
    reference.write_text(content)
    with pytest.raises(InputError, match=message):
        run(reference, command=listener)


def test_two_files_for_one_episode_are_refused(reference, listener, tmp_path):
    write_audio(tmp_path / "audio" / "r1.flac", tones(300), codec="flac")
    reference.write_text("episode,start,end,text\nr1,0,1,a\n")
    with pytest.raises(InputError, match="could be the audio of 'r1'"):
        run(reference, command=listener, audio=str(tmp_path / "audio"))


def answering(text, requests="sys.stdin"):
    return f"import json, sys\nfor line in {requests}: print(json.dumps(json.loads(line) | {{'text': {text!r}}}))\n"


def test_a_long_inline_script_is_not_taken_for_a_file(reference):
    rows, _ = run(reference, command=[sys.executable, "-c", answering("a") + "#" * 5000])
    assert {row["hypothesis"] for row in rows} == {"a"}


def test_a_command_may_read_everything_and_answer_in_any_order(reference, tmp_path):
    rows, _ = run(reference, command=script(tmp_path, answering('=1+1,\n"é"', "list(sys.stdin)[::-1]")))
    assert [row["hypothesis"] for row in rows] == [' =1+1, "é"'] * 6


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import sys; sys.exit('no licence')", "status 1 before it had answered every request .*no licence"),
        ("", "status 0 before it had answered"),
        (answering("a") + "sys.exit(3)", "ended with status 3"),
        ("while True: print('Loading model')", "wrote 'Loading model', which answers no open request"),
        ("while True: print(end='x' * 9999)", "wrote 'xxx"),
        (answering(None), "answers no open request"),
        (answering("a", "[input()] * 2"), "answers no open request"),
    ],
)
def test_a_command_that_misbehaves_is_a_clear_error(reference, tmp_path, source, message):
    with pytest.raises(InputError, match=message):
        run(reference, command=script(tmp_path, source))
    assert not (tmp_path / "hyp.csv").exists()


def test_a_silent_or_absent_command_is_a_clear_error(reference, tmp_path):
    with pytest.raises(InputError, match=r"no reply for 0\.2 seconds"):
        run(reference, command=script(tmp_path, "import time; time.sleep(600)"), timeout=0.2)
    with pytest.raises(InputError, match="could not be started"):
        run(reference, command=[str(tmp_path / "absent")])


def test_runaway_repetition_is_flagged_and_still_scored(reference, tmp_path):
    rows, [finding] = run(reference, command=script(tmp_path, answering("thank you " * 10)))
    assert ({row["status"] for row in rows}, finding.code) == ({"repetition"}, "runaway_repetition")
    assert errors_and_words(reference) == (120, 12)


@pytest.mark.parametrize(
    ("text", "status"),
    [("no no no no no no no", "ok"), ("谢谢观看" * 20, "repetition"), ("well " + "I " * 60, "repetition")],
)
def test_a_person_who_repeats_a_word_is_no_runaway(text, status):
    assert judge(text)["status"] == status


@pytest.mark.parametrize(("absent", "extra"), [("av", "audio"), ("torch", "transcribe")])
def test_a_missing_library_names_its_extra(reference, monkeypatch, absent, extra):
    monkeypatch.setattr(extras, "find_spec", lambda name: None if name == absent else name)
    with pytest.raises(InputError, match=f"`{extra}` extra"):
        run(reference, model="openai/whisper-tiny")

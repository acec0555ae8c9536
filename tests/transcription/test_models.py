"""Synthesised voices through real models. They test the plumbing, and say nothing about fairness."""

import importlib.util
import json
import subprocess
import sys

import jiwer
import numpy as np
import pytest

from benchmarks.transcription import SENTENCES, synthesise
from tests.transcription.builders import elsewhere, read_rows, run, script, write_audio
from voxparity.errors import InputError
from voxparity.study.recognisers import Recogniser
from voxparity.transcription import decoding
from voxparity.transcription.audio import Clip, read_clips
from voxparity.transcription.cuts import Cut
from voxparity.transcription.hub import load_pipeline
from voxparity.transcription.models import ModelBackEnd

WHISPER, WAV2VEC2 = "openai/whisper-tiny", "facebook/wav2vec2-base-960h"
SAYS_THE = """
import json, sys
for line in sys.stdin: print(json.dumps({"id": json.loads(line)["id"], "text": "the"}))
"""


@pytest.fixture(scope="module", autouse=True)
def libraries(require):
    require(
        importlib.util.find_spec("torch") and importlib.util.find_spec("transformers"), "the transcribe extra"
    )
    import torch

    # PyTorch's threads wait on each other in a spin, which crawls when other tests have the cores.
    torch.set_num_threads(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        yield


@pytest.fixture(scope="module")
def reference(tmp_path_factory, program):
    program("espeak-ng")
    return synthesise(tmp_path_factory.mktemp("voices"), 6)


@pytest.fixture(scope="module")
def clips(reference):
    jobs = [
        (row["id"], Cut(str(reference.parent / row["audio"]), 0, None, None, None))
        for row in read_rows(reference)
    ]
    return list(read_clips(jobs, 16_000, {}))


def command_line(*arguments):
    return subprocess.run([sys.executable, "-m", "voxparity", *arguments], capture_output=True, text=True)


def decode(model, clips, **settings):
    return dict(ModelBackEnd.find(Recogniser(model=str(model), **settings), str(model)).decode(iter(clips)))


def error_rate(reference, hypothesis):
    plain = jiwer.Compose([jiwer.ToLowerCase(), jiwer.RemovePunctuation()])
    return jiwer.wer(plain(reference), plain(hypothesis))


def test_two_models_and_a_command_reach_a_report_that_compares_them(reference, tmp_path):
    decoded = command_line("transcribe", reference, "--model", WAV2VEC2, "-o", tmp_path / "wav2vec2.csv")
    assert decoded.returncode == 0, decoded.stderr
    systems = {
        "wav2vec2": "wav2vec2.csv",
        "whisper": {"model": WHISPER, "language": "en"},
        "parrot": {"command": script(tmp_path, SAYS_THE)},
    }
    study, output = tmp_path / "study.yaml", tmp_path / "results"
    study.write_text(json.dumps({"references": str(reference), "systems": systems, "synthetic": True}))

    refused = command_line("audit", study, "-o", output)
    assert refused.returncode == 2 and "--allow-commands" in refused.stderr
    audited = command_line("audit", study, "-o", output, "--allow-commands")
    assert audited.returncode == 0, audited.stderr

    rates = {
        (row["system"], row["gender"]): float(row["wer"])
        for row in read_rows(output / "tables/group_wer.csv")
    }
    for gender in ("female", "male"):
        assert max(rates["whisper", gender], rates["wav2vec2", gender]) < 0.6 < rates["parrot", gender]
    pairs = {(row["system_a"], row["system_b"]) for row in read_rows(output / "tables/comparisons.csv")}
    assert ("wav2vec2", "whisper") in pairs
    assert all(name in (output / "report.html").read_text() for name in systems)


@pytest.mark.parametrize("model", [WHISPER, WAV2VEC2])
def test_a_segment_longer_than_the_window_is_heard_to_its_end(model, clips):
    pause = np.zeros(8_000, dtype=np.float32)
    body = np.concatenate([part for clip in clips[:-1] for part in (clip.samples, pause)])
    samples = np.concatenate([np.pad(body, (0, max(0, 31 * 16_000 - len(body)))), clips[-1].samples])
    [text] = decode(model, [Clip("long", samples, None)], language="en").values()
    count = len(SENTENCES[5].split())
    assert error_rate(SENTENCES[5], " ".join(text.split()[-count:])) < 0.6


@pytest.mark.parametrize(
    ("model", "options"), [(WHISPER, {"generate_kwargs": {"num_beams": 1}}), (WAV2VEC2, {})]
)
def test_batching_gives_the_text_of_a_plain_pipeline(model, options, clips):
    from transformers import pipeline

    plain = pipeline("automatic-speech-recognition", model)
    expected = {clip.key: plain(clip.samples, **options)["text"].split() for clip in clips[:3]}
    assert {key: text.split() for key, text in decode(model, clips[:3]).items()} == expected


@pytest.fixture(scope="module")
def small_model():
    """An untrained CTC model of the kind that takes an attention mask, whose text changes with any input."""
    import torch
    from transformers import AutoProcessor, Wav2Vec2Config, Wav2Vec2ForCTC

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    config = Wav2Vec2Config(conv_dim=[16] * 7, feat_extract_norm="layer", do_stable_layer_norm=True, **sizes)
    processor = AutoProcessor.from_pretrained(WAV2VEC2)
    processor.feature_extractor.return_attention_mask = True
    return Wav2Vec2ForCTC(config), processor


def test_padding_adds_nothing_to_a_ctc_model_from_a_folder(small_model, clips, tmp_path):
    for part in small_model:
        part.save_pretrained(tmp_path)
    alone = decode(tmp_path, clips, batch_size=1)
    assert len(set(alone.values())) == len(clips)
    assert decode(tmp_path, clips) == alone


def test_tasks_share_one_loaded_model(small_model, reference, tmp_path, monkeypatch):
    for part in small_model:
        part.save_pretrained(tmp_path)
    monkeypatch.setattr(decoding, "TASK_SEGMENTS", 2)
    load_pipeline.cache_clear()
    rows, _ = run(reference, elsewhere, model=str(tmp_path))
    assert len({row["hypothesis"] for row in rows}) == 6
    assert load_pipeline.cache_info().misses == 1


def test_a_model_without_a_trained_head_is_refused(small_model, clips, tmp_path):
    model, processor = small_model
    model.wav2vec2.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    with pytest.raises(InputError, match="not trained for speech recognition"):
        decode(tmp_path, clips)


def test_a_models_own_code_is_never_run(clips, tmp_path):
    config = {"model_type": "custom", "auto_map": {"AutoConfig": "custom.Config"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(InputError, match="could not be loaded"):
        decode(tmp_path, clips)
    assert not (tmp_path / "ran").exists()


def test_an_unknown_language_or_model_is_refused(tmp_path):
    write_audio(tmp_path / "a.wav", np.zeros(1600))
    (tmp_path / "ref.csv").write_text("audio,text\na.wav,a\n")
    with pytest.raises(InputError, match="does not know the language 'klingon'"):
        run(tmp_path / "ref.csv", model=WHISPER, language="Klingon")
    with pytest.raises(InputError, match="could not be loaded"):
        run(tmp_path / "ref.csv", model=str(tmp_path / "absent"))

"""Times transcription beside a plain loop over the same model's pipeline.

    python -m benchmarks.transcription [--segments N] [MODEL ...]

Both sides decode greedily, in single precision, with the model already loaded. The loop is handed its audio as
arrays, while voxparity's time includes hashing and reading the files and storing the results.
"""

import argparse
import csv
import subprocess
import tempfile
import time
from pathlib import Path

import voxparity
from voxparity.corpus.loading import load_study
from voxparity.study.model import Study
from voxparity.study.recognisers import Recogniser
from voxparity.transcription import transcribe
from voxparity.transcription.audio import read_clips
from voxparity.transcription.cuts import list_requests

MODELS = ["openai/whisper-tiny", "facebook/wav2vec2-base-960h"]
TARGET = 1.5
VOICES = {"f2": "female", "m3": "male", "f3": "female", "m2": "male", "f4": "female", "m7": "male"}
SENTENCES = [
    "good evening and welcome to the news",
    "the government has said that it will open a new school in the city next year",
    "thank you very much for being with us this morning",
    "we have been working on this question for a very long time",
    "it will be cold in the north of the country and there may be some rain in the afternoon",
    "that is all we have time for today",
    "many people think that the price of food is too high",
]


def synthesise(folder: Path, segments: int) -> Path:
    """Write clips in espeak-ng's voices, no two alike, and return their reference table."""
    with (folder / "reference.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "speaker", "gender", "audio", "reference"])
        for number in range(segments):
            voice, text = list(VOICES)[number % len(VOICES)], SENTENCES[number % len(SENTENCES)]
            name, speed = f"clip_{number:03}", 140 + number // len(SENTENCES)
            options = ["-v", f"en-us+{voice}", "-s", str(speed), "-w", folder / f"{name}.wav"]
            subprocess.run(["espeak-ng", *options, text], check=True)
            writer.writerow([name, f"voice_{voice}", VOICES[voice], f"{name}.wav", text])
    return folder / "reference.csv"


def time_loop(reference: Path, model: str, output: Path) -> float:
    import torch
    from transformers import pipeline

    recognise = pipeline("automatic-speech-recognition", model, dtype=torch.float32)
    options = {}
    if recognise.model.can_generate():
        options["generate_kwargs"] = {"num_beams": 1, "language": "en", "task": "transcribe"}
    db, _ = load_study(Study(references=[reference]))
    jobs = [(request.names["id"], request.cut) for request in list_requests(db, Recogniser(model=model))]
    clips = list(read_clips(jobs, recognise.feature_extractor.sampling_rate, {}))
    recognise(clips[0].samples, **options)
    began = time.perf_counter()
    rows = [(clip.key, recognise(clip.samples, **options)["text"]) for clip in clips]
    seconds = time.perf_counter() - began
    with output.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "hypothesis"), *rows])
    return seconds


def time_voxparity(reference: Path, model: str, output: Path) -> float:
    recogniser = Recogniser(model=model, language="en")
    for table in (synthesise(Path(tempfile.mkdtemp(dir=output.parent)), 1), reference):
        db, _ = load_study(Study(references=[table]))
        began = time.perf_counter()
        transcribe(db, recogniser, output, Path(tempfile.mkdtemp(dir=output.parent)), [])
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS)
    parser.add_argument("--segments", type=int, default=32)
    arguments = parser.parse_args()
    print("| Model | Loop, s | voxparity, s | Ratio | Target | Loop's WER | voxparity's WER |")
    print("|---|--:|--:|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        reference = synthesise(Path(scratch), arguments.segments)
        outputs = {name: Path(scratch) / f"{name}.csv" for name in ("loop", "ours")}
        for model in arguments.models:
            ours = time_voxparity(reference, model, outputs["ours"])
            loop = time_loop(reference, model, outputs["loop"])
            scores = voxparity.score(reference, hyp=outputs, normalize="en").systems
            is_met = loop / ours >= TARGET and scores["ours"]["errors"] <= scores["loop"]["errors"]
            print(
                f"| {model} | {loop:.1f} | {ours:.1f} | {loop / ours:.2f} | {'met' if is_met else 'missed'} "
                f"| {scores['loop']['wer']:.1%} | {scores['ours']['wer']:.1%} |"
            )


if __name__ == "__main__":
    main()

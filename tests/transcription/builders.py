"""Audio whose pitch says where it came from, and a command that reports the pitch."""

import csv
import pickle
import sys
from fractions import Fraction

import av
import numpy as np

from voxparity.corpus.loading import load_study
from voxparity.study.model import Study
from voxparity.study.recognisers import Recogniser
from voxparity.transcription import transcribe

# Answers "HERTZ SECONDS", and logs each request. While the file `pause` exists, it stops after three.
LISTENER = """
import json, os, sys, time, wave
import numpy as np

for count, line in enumerate(sys.stdin):
    while count == 3 and os.path.exists(sys.argv[1] + ".pause"):
        time.sleep(0.05)
    request = json.loads(line)
    with wave.open(request["audio"]) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16)
        seconds = len(samples) / file.getframerate()
    hertz = round(np.abs(np.fft.rfft(samples)).argmax() / seconds, -1)
    with open(sys.argv[1], "a") as log:
        print(json.dumps(request | {"hertz": hertz, "process": os.getpid()}), file=log)
    print(json.dumps({"id": request["id"], "text": f"{hertz:.0f} {seconds:.1f}"}), flush=True)
"""


def tones(*hertz, rate=16_000):
    """A second of each pitch."""
    return np.concatenate([0.5 * np.sin(2 * np.pi * pitch * np.arange(rate) / rate) for pitch in hertz])


def write_audio(path, *channels, rate=16_000, codec="pcm_s16le"):
    path.parent.mkdir(parents=True, exist_ok=True)
    layout = "mono" if len(channels) == 1 else "stereo"
    frame = av.AudioFrame.from_ndarray(np.array(channels, dtype=np.float32), format="fltp", layout=layout)
    frame.sample_rate, frame.pts, frame.time_base = rate, 0, Fraction(1, rate)
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode(None)])


def script(folder, source, *arguments):
    (folder / "recogniser.py").write_text(source)
    return [sys.executable, str(folder / "recogniser.py"), *map(str, arguments)]


def read_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def elsewhere(function, batches):
    """A mapper that, like a cluster's, has only a pickled copy of the function for each task."""
    return (pickle.loads(pickle.dumps(function))(batch) for batch in batches)


def run(reference, mapper=None, **recogniser):
    """Transcribe into `hyp.csv` beside the reference, and give its rows and the findings."""
    db, _ = load_study(Study(references=[reference]))
    findings, output = [], reference.parent / "hyp.csv"
    transcribe(db, Recogniser(**recogniser), output, reference.parent / "store", findings, mapper=mapper)
    return read_rows(output), findings

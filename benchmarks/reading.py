"""Times every reader on one large file and on many small ones, each at two sizes ten times apart.

Run with `python -m benchmarks.reading`. Times include finding the files. A growth near 10 is linear.
"""

import shutil
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import call, in_turn, require_equal
from tests.readers import builders
from voxparity.readers import discover, read
from voxparity.study.sources import Source

SENTENCE = "bonsoir à tous voici les titres de ce journal présenté depuis nos studios de la capitale"
TURNS = 20_000
# Formats with a file for each recording come in thousands; manifests and workbooks do not.
BY_RECORDING = ("csv", "stm", "ctm", "trs", "eaf", "textgrid", "vtt", "srt", "whisper", "text")
FILES = dict.fromkeys(BY_RECORDING, 10_000) | {"xlsx": 100}
OTHER_FILES = 1_000


def make_turns(count, episode="news"):
    return [
        {
            "id": f"voice{number % 20}-{episode}x{number}",
            "episode": episode,
            "speaker": f"voice{number % 20}",
            "gender": ("female", "male")[number % 2],
            "start": 5.0 * number,
            "end": 5.0 * number + 4,
            "reference": f"{SENTENCE} {number}",
            "hypothesis": f"{number} {SENTENCE}",
        }
        for number in range(count)
    ]


def write_plain_text(folder, turns):
    builders.write(folder / "news.txt", "".join(f"{turn['hypothesis']}\n" for turn in turns))


def write_common_voice(folder, turns):
    rows = "".join("{speaker}\t{id}.mp3\t{reference}\t2\t{gender}\n".format(**turn) for turn in turns)
    builders.write(folder / "clips.tsv", "client_id\tpath\tsentence\tup_votes\tgender\n" + rows)


def write_uem(folder, turns):
    builders.write(folder / "a.uem", "".join("{episode} 1 {start} {end}\n".format(**turn) for turn in turns))


def readers():
    references = {name: writer for name, (writer, _) in builders.REFERENCE_WRITERS.items()}
    references |= {"common_voice": write_common_voice, "uem": write_uem}
    hypotheses = builders.HYPOTHESES_BY_TIME | {
        "nemo": builders.HYPOTHESES_BY_ID["nemo"],
        "text": write_plain_text,
    }
    yield from ((name, "reference", writer) for name, writer in references.items())
    yield from ((name, "hypothesis", writer) for name, writer in hypotheses.items() if name not in references)


def count_records(folder, purpose):
    files = discover(Source(path=str(folder)), purpose, [])
    return sum(len(batch) for file in files for batch in read(file, []))


def one_file(_name, writer, purpose, root, count):
    writer(root, make_turns(count))
    return in_turn(3, partial(call, partial(count_records, root, purpose)))[0].seconds


def many_files(name, writer, purpose, root, count):
    model, folder = root / "model", root / "copies"
    writer(model, make_turns(4))
    folder.mkdir()
    paths = list(model.iterdir())
    for number in range(count):
        if name == "kaldi":
            shutil.copytree(model, folder / str(number))
        else:
            shutil.copyfile(paths[0], folder / f"{number}_{paths[0].name}")
    expected = count * count_records(model, purpose)
    return call(lambda: require_equal(f"{name} records", count_records(folder, purpose), expected)).seconds


def cells(measure, name, writer, purpose, count):
    seconds = []
    for size in (count // 10, count):
        with tempfile.TemporaryDirectory() as root:
            seconds.append(measure(name, writer, purpose, Path(root), size))
    return f"{count:,} | {seconds[1]:.2f} s | {seconds[1] / seconds[0]:.1f}×"


def main():
    print("| Format | Turns in one file | Time | Growth | Files of four turns | Time | Growth |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, purpose, writer in readers():
        large = cells(one_file, name, writer, purpose, TURNS)
        small = cells(many_files, name, writer, purpose, FILES.get(name, OTHER_FILES))
        print(f"| {name} | {large} | {small} |", flush=True)


if __name__ == "__main__":
    main()

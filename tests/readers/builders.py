"""Writes files and reads them back, and writes one small corpus in every format."""

import csv
import gzip
import io
import json
from itertools import groupby
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from voxparity.errors import InputError
from voxparity.readers import discover, read
from voxparity.study.sources import Source


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content if isinstance(content, bytes) else content.encode()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


def records(path, purpose="reference", findings=None, **settings):
    findings = [] if findings is None else findings
    rows = []
    for file in discover(Source(path=str(path), **settings), purpose, findings):
        batches = list(read(file, findings))
        assert all(batch.schema == batches[0].schema for batch in batches)
        rows += [row for batch in batches for row in batch.to_pylist()]
    return rows


def picked(rows, *names):
    return [tuple(row.get(name) for name in names) if len(names) > 1 else row.get(names[0]) for row in rows]


def refusal(path, purpose="reference", **settings):
    with pytest.raises(InputError) as caught:
        records(path, purpose, **settings)
    assert caught.value.file
    return caught.value


def codes(path, purpose="reference", **settings):
    findings = []
    records(path, purpose, findings, **settings)
    return {finding.code: finding.count for finding in findings}


def json_lines(items):
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items)


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    path.parent.mkdir(parents=True, exist_ok=True)
    book.save(path)
    return path


def transcriber(speakers, turns, declaration='<?xml version="1.0" encoding="UTF-8"?>'):
    return (
        f'{declaration}\n<!DOCTYPE Trans SYSTEM "trans-14.dtd">\n<Trans>\n<Speakers>{speakers}</Speakers>\n'
        f'<Episode>\n<Section type="report" startTime="0" endTime="9999">\n{turns}\n</Section>\n</Episode>\n</Trans>\n'
    )


def textgrid(tiers):
    """Praat's short form, from a tier's name to its (start, end, text) intervals."""
    values = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", 0, 9999, "<exists>", len(tiers)]
    for name, intervals in tiers.items():
        values += ['"IntervalTier"', f'"{name}"', 0, 9999, len(intervals)]
        for start, end, text in intervals:
            values += [start, end, '"' + text.replace('"', '""') + '"']
    return "".join(f"{value}\n" for value in values)


def elan(tiers, header="", more=""):
    slots, body = [], []
    for name, intervals in tiers.items():
        body.append(f"<TIER TIER_ID={quoteattr(name)} PARTICIPANT={quoteattr(name)}>")
        for start, end, text in intervals:
            number = len(slots)
            for time in (start, end):
                value = "" if time is None else f' TIME_VALUE="{round(time * 1000)}"'
                slots.append(f'<TIME_SLOT TIME_SLOT_ID="t{len(slots)}"{value}/>')
            body.append(
                f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{number}" TIME_SLOT_REF1="t{number}" '
                f'TIME_SLOT_REF2="t{number + 1}"><ANNOTATION_VALUE>{escape(text)}</ANNOTATION_VALUE>'
                "</ALIGNABLE_ANNOTATION></ANNOTATION>"
            )
        body.append("</TIER>")
    parts = [f"<HEADER>{header}</HEADER>", "<TIME_ORDER>", *slots, "</TIME_ORDER>", *body, more]
    return "<ANNOTATION_DOCUMENT>\n" + "\n".join(parts) + "\n</ANNOTATION_DOCUMENT>\n"


def clock(seconds, mark="."):
    return f"{int(seconds // 3600):02}:{int(seconds // 60 % 60):02}:{seconds % 60:06.3f}".replace(".", mark)


# The writers below take a folder and turns: dicts of COLUMNS, and `hypothesis`.
COLUMNS = ("id", "episode", "speaker", "gender", "start", "end", "reference")


def _grid(turns):
    return [list(COLUMNS), *([turn[name] for name in COLUMNS] for turn in turns)]


def _objects(turns):
    return [{name: turn[name] for name in COLUMNS} for turn in turns]


def _lines(name, template):
    def write_lines(folder, turns):
        lines = [template.format(duration=turn["end"] - turn["start"], **turn) + "\n" for turn in turns]
        write(folder / name, "".join(lines))

    return write_lines


def _by_episode(suffix, render):
    def write_episodes(folder, turns):
        ordered = sorted(turns, key=lambda turn: (turn["episode"], turn["start"]))
        for episode, own in groupby(ordered, lambda turn: turn["episode"]):
            write(folder / f"{episode}{suffix}", render(list(own)))

    return write_episodes


def _tiers(turns):
    tiers = {}
    for turn in turns:
        tiers.setdefault(turn["speaker"], []).append((turn["start"], turn["end"], turn["reference"]))
    return tiers


def _trs(turns):
    genders = {turn["speaker"]: turn["gender"] for turn in turns}
    speakers = "".join(
        f'<Speaker id="{n}" name="{n}" type="{g}" scope="global"/>' for n, g in genders.items()
    )
    template = (
        '<Turn speaker="{speaker}" startTime="{start}" endTime="{end}"><Sync time="{start}"/>{text}</Turn>'
    )
    return transcriber(speakers, "\n".join(template.format(text=escape(t["reference"]), **t) for t in turns))


def _vtt(turns, field="reference"):
    cues = [
        f"{clock(t['start'])} --> {clock(t['end'])}\n<v {t['speaker']}>{escape(t[field])}\n" for t in turns
    ]
    return "\n".join(["WEBVTT\n", *cues])


def _srt(turns):
    return "".join(
        f"{number}\n{clock(turn['start'], ',')} --> {clock(turn['end'], ',')}\n{turn['hypothesis']}\n\n"
        for number, turn in enumerate(turns, 1)
    )


def _kaldi(folder, turns):
    _lines("text", "{id} {reference}")(folder, turns)
    _lines("utt2spk", "{id} {speaker}")(folder, turns[::-1])
    _lines("segments", "{id} {episode} {start} {end}")(folder, turns)
    _lines("spk2gender", "{speaker} {gender[0]}")(folder, {turn["speaker"]: turn for turn in turns}.values())


def _rttm(folder, turns):
    info = "SPKR-INFO {episode} 1 <NA> <NA> <NA> adult_{gender} {speaker} <NA>"
    _lines("a.rttm", "SPEAKER {episode} 1 {start} {duration} <NA> <NA> {speaker} <NA>\n" + info)(
        folder, turns
    )


def _supervision(turn, offset=0):
    times = {
        "start": turn["start"] - offset,
        "duration": turn["end"] - turn["start"],
        "text": turn["reference"],
    }
    return {
        "id": turn["id"],
        "recording_id": turn["episode"],
        "speaker": turn["speaker"],
        "gender": turn["gender"],
    } | times


def _cut(turn):
    return {
        "id": "cut",
        "start": 30,
        "duration": 99,
        "supervisions": [_supervision(turn, 30)],
        "type": "MonoCut",
    }


def _parquet(folder, turns):
    folder.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(_objects(turns)), folder / "a.parquet")


def _timed_words(turn):
    words = turn["hypothesis"].split()
    step = (turn["end"] - turn["start"]) / max(len(words), 1)
    return [
        {"word": word, "start": turn["start"] + place * step, "end": turn["start"] + (place + 1) * step}
        for place, word in enumerate(words)
    ]


def _ctm(folder, turns):
    lines = [
        f"{turn['episode']} 1 {word['start']:.4f} {word['end'] - word['start']:.4f} {word['word']} 0.9\n"
        for turn in turns
        for word in _timed_words(turn)
    ]
    write(folder / "a.ctm", "".join(lines))


def _whisper(turns, has_words):
    segments = [
        {"start": turn["start"], "end": turn["end"], "text": turn["hypothesis"]}
        | ({"words": _timed_words(turn)} if has_words else {})
        for turn in turns
    ]
    return json.dumps({"segments": segments}, indent=1)


_ALL = set(COLUMNS)
_TIMED = _ALL - {"id"}
# A format, then its writer and the columns that it can carry.
REFERENCE_WRITERS = {
    "csv": (lambda folder, turns: write(folder / "a.csv", delimited(_grid(turns))), _ALL),
    "tsv.gz": (
        lambda folder, turns: write(folder / "a.tsv.gz", delimited(_grid(turns), delimiter="\t")),
        _ALL,
    ),
    "xlsx": (lambda folder, turns: workbook(folder / "a.xlsx", turns=_grid(turns)), _ALL),
    "parquet": (_parquet, _ALL),
    "jsonl": (lambda folder, turns: write(folder / "a.jsonl", json_lines(_objects(turns))), _ALL),
    "json": (lambda folder, turns: write(folder / "a.json", json.dumps(_objects(turns), indent=1)), _ALL),
    "kaldi": (_kaldi, _ALL),
    "lhotse": (lambda folder, turns: write(folder / "a.jsonl", json_lines(map(_supervision, turns))), _ALL),
    "cuts": (lambda folder, turns: write(folder / "a.jsonl", json_lines(map(_cut, turns))), _ALL),
    "stm": (_lines("a.stm", "{episode} 1 {speaker} {start} {end} <o,f0,{gender}> {reference}"), _TIMED),
    "trs": (_by_episode(".trs", _trs), _TIMED),
    "rttm": (_rttm, _TIMED - {"reference"}),
    "mdtm": (
        _lines("a.mdtm", "{episode} 1 {start} {duration} speaker NA adult_{gender} {speaker}"),
        _TIMED - {"reference"},
    ),
    "textgrid": (_by_episode(".TextGrid", lambda turns: textgrid(_tiers(turns))), _TIMED - {"gender"}),
    "eaf": (_by_episode(".eaf", lambda turns: elan(_tiers(turns))), _TIMED - {"gender"}),
    "vtt": (_by_episode(".vtt", _vtt), _TIMED - {"gender"}),
    "trn": (_lines("a.trn", "{reference} ({id})"), {"id", "speaker", "reference"}),
    "id_text": (_lines("a.txt", "{id} {reference}"), {"id", "reference"}),
}
HYPOTHESES_BY_ID = {
    "trn": _lines("a.trn", "{hypothesis} ({id})"),
    "kaldi": _lines("text", "{id} {hypothesis}"),
    "pairs": _lines("a.tsv", "{id}\t{hypothesis}"),
    "nemo": lambda folder, turns: write(
        folder / "a.json",
        json_lines({"audio_filepath": f"/a/{t['id']}.wav", "pred_text": t["hypothesis"]} for t in turns),
    ),
}
HYPOTHESES_BY_TIME = {
    "ctm": _ctm,
    "whisper": _by_episode(".json", lambda turns: _whisper(turns, has_words=False)),
    "whisperx": _by_episode(".wav.json", lambda turns: _whisper(turns, has_words=True)),
    "srt": _by_episode(".srt", _srt),
    "vtt": _by_episode(".vtt", lambda turns: _vtt(turns, "hypothesis")),
}

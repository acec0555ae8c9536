"""The formats, and how one is chosen for a file."""

from voxparity.readers.decoding import read_head
from voxparity.readers.formats import (
    common_voice,
    ctm,
    delimited,
    elan,
    id_text,
    json_lines,
    kaldi,
    kaldi_labels,
    lhotse,
    librispeech_speakers,
    mdtm,
    parquet,
    plain_text,
    rttm,
    stm,
    subtitles,
    textgrid,
    transcriber,
    trn,
    uem,
    whisper,
    xlsx,
)
from voxparity.readers.inputs import Format, InputFile, unwrapped

# Richest first. They are tried on a file's content in this order too, and the last with its suffix is the default.
_FORMATS = (
    transcriber.FORMAT,
    elan.FORMAT,
    textgrid.FORMAT,
    stm.FORMAT,
    ctm.FORMAT,
    lhotse.SUPERVISIONS,
    lhotse.CUTS,
    kaldi.FORMAT,
    kaldi_labels.FORMAT,
    whisper.JSON,
    whisper.TSV,
    librispeech_speakers.FORMAT,
    common_voice.FORMAT,
    parquet.FORMAT,
    json_lines.FORMAT,
    xlsx.FORMAT,
    delimited.FORMAT,
    subtitles.WEBVTT,
    subtitles.SRT,
    trn.FORMAT,
    mdtm.FORMAT,
    rttm.FORMAT,
    uem.FORMAT,
    id_text.FORMAT,
    plain_text.FORMAT,
)
FORMATS = {known.name: known for known in _FORMATS}
FORMAT_PREFERENCE = tuple(FORMATS)
# Other names that the `format` setting takes.
FORMAT_ALIASES = {
    "tsv": "csv",
    "json": "jsonl",
    "nemo": "jsonl",
    "transcriber": "trs",
    "elan": "eaf",
    "whisperx": "whisper",
    "webvtt": "vtt",
    "txt": "text",
}


def formats_with_suffix(file: InputFile) -> list[Format]:
    suffix = unwrapped(file.path).suffix.lower()
    return [known for known in _FORMATS if suffix in known.suffixes]


def choose_format(file: InputFile) -> Format | None:
    by_suffix = formats_with_suffix(file)
    if len(by_suffix) == 1:
        return by_suffix[0]
    head = read_head(file)
    recognised = (known for known in by_suffix or _FORMATS if known.recognises(file, head))
    return next(recognised, by_suffix[-1] if by_suffix else None)

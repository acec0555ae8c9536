"""Whisper's files, subtitles and plain text."""

import json

import pytest

from tests.readers.builders import codes, picked, records, refusal


def heard(path):
    return picked(records(path, "hypothesis"), "start", "end", "hypothesis")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([("en", 1, 2), ("2019",), ("oui", 4, 5)], [(1, 2, "en"), (2, 4, "2019"), (4, 5, "oui")]),
        (
            [("12",), ("ans", 2, 3), ("13",), ("14",)],
            [(0, 2, "12"), (2, 3, "ans"), (3, 4.5, "13"), (4.5, 6, "14")],
        ),
        ([(" l", 1, 2), ("'eau", 2, 3), (" coule", 3, 4)], [(1, 3, "l'eau"), (3, 4, "coule")]),
        ([(" il", 1, 2), ("dit", 2, 3)], [(1, 2, "il"), (2, 3, "dit")]),
        ([("[*]", 0, 1), ("oui", 1, 2)], [(1, 2, "oui")]),
    ],
)
def test_whisper_words_are_all_kept_once(file, words, expected):
    items = [dict(zip(("word", "start", "end"), word, strict=False)) for word in words]
    document = {
        "segments": [{"start": 0, "end": 6, "text": "unused", "words": items}],
        "word_segments": items,
    }
    assert heard(file("a.json", json.dumps(document))) == expected


@pytest.mark.parametrize(
    "document",
    [
        {"text": " oui" * 30_000, "segments": [{"id": 0, "start": 1, "end": 2.5, "text": " oui"}]},
        {"text": "oui", "chunks": [{"timestamp": [1, 2.5], "text": "oui"}]},
        {"transcription": [{"offsets": {"from": 1000, "to": 2500}, "text": " oui"}]},
        {"text": "oui", "words": [{"word": "oui", "start": 1, "end": 2.5}]},
    ],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_the_json_of_whispers_kin(file, document, indent):
    rows = records(file("news.mp3.json", json.dumps(document, indent=indent)), "hypothesis")
    assert picked(rows, "episode", "start", "end", "hypothesis") == [("news", 1, 2.5, "oui")]


def test_whisper_text_alone_and_silence(file):
    assert heard(file("a.json", '{"text": " oui"}')) == [(None, None, "oui")]
    assert heard(file("b.json", '{"text": "", "segments": []}')) == []
    assert "Whisper" in refusal(file("c.json", '{"segments": [{"start": 1}]}'), "hypothesis").cause


def test_whispers_tsv_is_in_milliseconds(file):
    assert heard(file("a.tsv", 'start\tend\ttext\n0\t2500\t"Oh, no"\n')) == [(0, 2.5, '"Oh, no"')]
    assert heard(file("b.tsv", "start\tend\ttext\n0\t3\toui\n")) == [(0, 3, "oui")]


def test_webvtt_markup_is_not_speech(file):
    content = (
        "WEBVTT - news\nKind: captions\n\nNOTE made by\nsomeone\n\nSTYLE\n::cue {}\n\nintro\n"
        "00:01.250 --> 01:00:02.000 align:start\n<v.loud Ann Lee>Q&amp;A <i>now</i>\n<v Bob>3 &lt; 4\n"
    )
    path = file("a.vtt", content)
    assert heard(path) == [(1.25, 3602, "Q&A now 3 < 4")]
    assert picked(records(path), "line", "speaker", "reference") == [
        (11, "Ann Lee", "Q&A now"),
        (11, "Bob", "3 < 4"),
    ]


def srt(*texts):
    return "".join(
        f"{n + 1}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{text}\n\n" for n, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["[SPEAKER_00]: oui", "{\\an8}2019"], ["oui", "2019"]),
        (["Ann: oui", "merci", "Bob: non"], ["oui", "merci", "non"]),
        (["Attention: la route", "tourne"], ["Attention: la route", "tourne"]),
        (["un", "un\ndeux", "deux", "deux\ntrois"], ["un", "deux", "trois"]),
        (["oui", "oui", "oui"], ["oui", "oui", "oui"]),
    ],
)
def test_srt_text(file, texts, expected):
    assert [text for *_, text in heard(file("a.srt", srt(*texts)))] == expected


def test_a_name_holds_until_the_next(file):
    path = file("a.srt", srt("Ann: oui", "merci", "Bob: non").replace("\n\n", "\n"))
    assert picked(records(path), "speaker", "reference") == [("Ann", "oui"), ("Ann", "merci"), ("Bob", "non")]
    assert codes(path) == {"speaker_prefixes": 2}


@pytest.mark.parametrize(("old", "new"), [("01,000 -->", "01,000 ->"), ("00:00:02,000", "soon")])
def test_a_broken_cue_is_not_read_as_words(file, old, new):
    assert refusal(file("a.srt", srt("a", "b").replace(old, new)), "hypothesis").line == 6


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("2019 fut une année\n", "2019 fut une année"),
        ("00:00:01 Speaker 1: oui\n00:00:04 10:30 already\n", "oui 10:30 already"),
        ("COVID-19 is back (laughs)", "COVID-19 is back (laughs)"),
        ("Start, end, and then\nsome more, please\n", "Start, end, and then some more, please"),
        ("[00:00.000 --> 00:02.000]  oui\n[SPEAKER_01]: non\n", "oui non"),
    ],
)
def test_plain_text_is_one_episode(file, content, expected):
    rows = records(file("débat.wav.txt", content), "hypothesis")
    assert picked(rows, "episode", "hypothesis") == [("débat", expected)]

"""Transcriber, TextGrid and ELAN."""

import pytest

import voxparity
from tests.readers.builders import codes, elan, picked, records, refusal, textgrid, transcriber

SPEAKERS = (
    '<Speaker id="spk1" name="Zoé" type="female" scope="global"/><Speaker id="spk2" name="témoin" type="male"/>'
    '<Speaker id="spk3" name="témoin" type="male"/>'
)


def turn(speaker, content, start=0):
    return f'<Turn speaker="{speaker}" startTime="{start}" endTime="{start + 1}">{content}</Turn>'


def test_transcriber_words_lie_between_the_tags(file):
    turns = [
        turn("spk1", 'un<Sync time="0"/>deux <Event desc="rire"/>\ntrois<Comment desc="x"/> &amp;'),
        turn("spk2 spk3", '<Who nb="2"/>non<Who nb="1"/>oui<Sync time="1"/><Who nb="2"/>merci'),
        turn("", '<Event desc="jingle"/>'),
        turn("", "qui parle"),
        '</Section><Section type="nontrans" startTime="5" endTime="9">' + turn("spk1", "pub"),
    ]
    rows = records(file("news.trs", transcriber(SPEAKERS, "\n".join(turns))))
    assert picked(rows, "line", "kind", "speaker", "gender", "reference") == [
        (7, "speech", "Zoé", "female", "un deux trois &"),
        (9, "speech", "témoin", "male", "oui"),
        (9, "speech", "témoin (spk3)", "male", "non merci"),
        (10, "gap", None, None, ""),
        (11, "speech", None, None, "qui parle"),
        (12, "ignored", None, None, ""),
    ]
    assert picked(rows[:2], "episode", "speaker_scope") == [("news", "named"), ("news", "episode")]


def test_words_of_several_speakers_go_to_none_without_who(file):
    path = file("a.trs", transcriber(SPEAKERS, turn("spk1 spk2", "oui non")))
    assert picked(records(path), "reference") == [None, None]
    assert codes(path)["words_without_speaker"] == 1


@pytest.mark.parametrize(
    ("declared", "codec"), [("ISO-8859-1", "cp1252"), ("UTF-16", "utf-16"), ("UTF-8", "utf-8-sig")]
)
def test_xml_says_its_own_encoding(file, declared, codec):
    content = transcriber(SPEAKERS, turn("spk1", "cœur"), f'<?xml version="1.0" encoding="{declared}"?>')
    rows = records(file("a.trs", content.encode(codec)), encoding="koi8-r")
    assert picked(rows, "speaker", "reference") == [("Zoé", "cœur")]


@pytest.mark.parametrize(
    "content",
    [
        turn("spk9", "a"),
        turn("spk1 spk2", '<Who nb="3"/>a'),
        '<Turn speaker="spk1">a</Turn>',
        turn("spk1", "R&D"),
        turn("spk1", "&eacute;"),
    ],
)
def test_a_bad_turn_is_located(file, content):
    assert refusal(file("a.trs", transcriber(SPEAKERS, content))).line == 7


@pytest.mark.parametrize("label", ["SPEAKER_00", "A", "locuteur_1"])
def test_a_diarisers_label_is_two_people_in_two_files_unless_declared_global(file, label):
    corpus = file("a.stm", "".join(f"{name} 1 {label} 0 1 <o,female> oui\n" for name in ("r1", "r2")))
    system = file("a.ctm", "r1 1 0 1 oui\nr2 1 0 1 non\n")
    counts = [
        voxparity.score(corpus, hyp={"a": system}, global_speakers=declared).systems["a"]["groups"]["female"][
            "speakers"
        ]
        for declared in ([], [label])
    ]
    assert counts == [2, 1]


def test_textgrid_utf16_line_breaks_and_doubled_quotes(file):
    content = textgrid({"Zoé": [(0, 1, ""), (1, 2.5, 'il dit\n"été" ! 12')]})
    rows = records(file("a.TextGrid", content.encode("utf-16")))
    assert picked(rows, "speaker", "start", "end", "reference") == [("Zoé", 1, 2.5, 'il dit "été" ! 12')]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("Ann", "Bob"), ["Ann", "Bob"]),
        (("Ann - transcription", "Bob - transcription"), ["Ann", "Bob"]),
        (("Ann", "comments"), ["Ann"]),
        (("transcription", "phones"), [None]),
    ],
)
def test_evident_tiers_are_speakers(file, names, expected):
    path = file("a.TextGrid", textgrid({names[0]: [(0, 1, "a")], names[1]: [(2, 3, "b")]}))
    assert picked(records(path), "speaker") == expected
    assert codes(path) == ({} if len(expected) == 2 else {"tiers_unused": 1})


@pytest.mark.parametrize("names", [("words", "phones"), ("French", "English"), ("text", "Ann")])
def test_doubtful_tiers_need_the_setting(file, names):
    path = file("a.TextGrid", textgrid({name: [(0, 1, name)] for name in names}))
    assert "`tiers" in refusal(path).remedy
    assert picked(records(path, tiers={names[0]: "Zoé"}), "speaker", "reference") == [("Zoé", names[0])]


def test_a_cut_or_binary_textgrid_is_refused(file):
    content = textgrid({"Ann": [(0, 1, "a"), (1, 2, "b")]})
    assert "ends too early" in refusal(file("a.TextGrid", content[:-4])).cause
    assert "more intervals" in refusal(file("b.TextGrid", content + '2\n3\n"c"\n')).cause
    assert "text file" in refusal(file("c.TextGrid", b"ooBinaryFile\x08TextGrid\0")).remedy


def test_elan_origin_untimed_slots_and_dependent_tiers(file):
    translation = (
        '<TIER TIER_ID="english" PARENT_REF="Zoé"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="b" ANNOTATION_REF="a0">'
        "<ANNOTATION_VALUE>yes</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>"
    )
    header = '<MEDIA_DESCRIPTOR TIME_ORIGIN="10000"/>'
    path = file("a.eaf", elan({"Zoé": [(1, None, "oui"), (None, 3, "merci")]}, header, translation))
    assert picked(records(path), "speaker", "start", "end", "reference") == [("Zoé", 11, 13, "oui merci")]
    assert picked(records(path, tiers={"english": ""}), "speaker", "start", "reference") == [
        ("Zoé", 11, "yes")
    ]

"""Published corpora, read unchanged, give the figures that were counted in them independently."""

import json
from collections import Counter

import pytest

from tests.readers.builders import codes, picked, records
from voxparity.corpus.loading import load_study
from voxparity.study.model import Study


def by_gender(rows):
    """Rows, speakers and seconds."""
    groups = {}
    for row in rows:
        groups.setdefault(row["gender"], []).append(row)
    return {
        gender: (
            len(own),
            len(set(picked(own, "speaker"))),
            round(sum(row["end"] - row["start"] for row in own), 1),
        )
        for gender, own in groups.items()
    }


def word_count(rows, column="reference"):
    return sum(len(row[column].split()) for row in rows)


def test_garnerin(real_data):
    folder = real_data / "garnerin2019"
    turns = records(folder / "train_data_shows", columns={"speaker": "name"})
    seconds = {gender: figures[2] for gender, figures in by_gender(turns).items()}
    assert (len(turns), len(set(picked(turns, "speaker", "show")))) == (27_085, 2_506)
    assert round(100 * seconds["female"] / sum(seconds.values()), 2) == 22.57
    assert Counter(picked(records(folder / "wer_by_episode.csv"), "gender")) == {"female": 923, "male": 1_553}
    utterances = records(folder / "Dev-prediction_all-info.csv")
    women = [row for row in utterances if row["gender"] == "female"]
    assert (len(utterances), word_count(women), sum(picked(women, "errors"))) == (6_837, 29_419, 7_772)
    assert len(records(folder / "spk_all_info_train.csv", "metadata")) == 2_506


def test_artie(real_data):
    clips = records(real_data / "artie-bias")
    assert Counter(picked(clips, "gender")) == {"female": 257, "male": 1_431, "other": 4, None: 20}
    assert len(set(picked(clips, "speaker"))) == 969
    assert '"Then do it," he said with a smug grin.' in picked(clips, "reference")
    paths = sorted((real_data / "artie-bias/predictions").rglob("*.tsv"))
    outputs = {path: picked(records(path, "hypothesis"), "hypothesis") for path in paths}
    assert [len(texts) for texts in outputs.values()] == [1_712] * 11
    assert [texts.count("") for path, texts in outputs.items() if "google" in path.parts] == [69, 137, 36, 36]


@pytest.mark.parametrize(
    ("name", "figures"), [("test-clean", (2_620, 40, 52_576)), ("test-other", (2_939, 33, 52_343))]
)
def test_librispeech(real_data, name, figures):
    rows = records(real_data / f"librispeech/ref/{name}.tsv")
    assert (len(rows), len(set(picked(rows, "speaker"))), word_count(rows)) == figures
    heard = records(real_data / f"librispeech/hyp/{name}.*", "hypothesis")
    assert Counter(picked(heard, "id")) == dict.fromkeys(picked(rows, "id"), 3)


def test_librispeech_readers(real_data):
    rows = records(real_data / "librispeech/SPEAKERS.TXT", "metadata")
    assert Counter(picked(rows, "gender")) == {"female": 1_205, "male": 1_279}


def test_kallaama_transcriber(real_data):
    rows = records(real_data / "kallaama-wolof/trs")
    speakers_of_turn = Counter(picked(rows, "episode", "line"))
    assert (len(speakers_of_turn), sum(count > 1 for count in speakers_of_turn.values())) == (11_968, 1_452)
    alone = by_gender(row for row in rows if speakers_of_turn[row["episode"], row["line"]] == 1)
    assert (alone["female"][2], alone["male"][2]) == pytest.approx((4_538, 37_917), abs=0.5)


def test_kallaama_speakers_stay_apart_and_its_two_formats_count_once(real_data):
    query = "select gender, count(distinct speaker), count(*) from segments where kind = 'speech' group by 1 order by 1"
    both, trs = (
        load_study(Study(references=[str(real_data / "kallaama-wolof" / part)]))[0].sql(query).fetchall()
        for part in ("", "trs")
    )
    assert both == trs
    # Two of the 92 men who are declared have no turn.
    assert [row[:2] for row in both] == [("female", 22), ("male", 90), ("unknown", 1)]
    assert codes(real_data / "kallaama-wolof/trs") == {"speaker_without_turns": 2}


def test_kallaama_stm(real_data):
    rows = records(real_data / "kallaama-wolof/stm")
    figures = by_gender(rows)
    assert (figures["female"][::2], figures["male"][::2]) == ((1_530, 4_477.8), (9_377, 33_822.8))
    unlabelled = Counter(row["kind"] for row in rows if row["gender"] is None)
    assert unlabelled == {"ignored": 1_484, "speech": 200, "gap": 470}


def test_repere(real_data):
    training, test = (records(real_data / f"repere-speakers/phase2.{name}.mdtm") for name in ("trn", "tst"))
    assert by_gender(training) == {"female": (3_142, 386, 25_973.7), "male": (15_944, 793, 108_813.4)}
    assert (len(test), len(set(picked(test, "episode"))), set(picked(test, "gender"))) == (4_059, 62, {None})
    assert len(set(picked(records(real_data / "repere-speakers/phase2.trn.uem"), "episode"))) == 210


def test_nist_meetings(real_data):
    speech = [row for row in records(real_data / "sctk/rt04s") if row["kind"] == "speech"]
    assert by_gender(speech) == {"female": (1_239, 13, 2_559.8), "male": (2_095, 18, 4_534.8)}


@pytest.mark.parametrize(
    ("path", "genders"),
    [
        ("sctk/sclite/csrnab.ref", {None: 51}),
        ("sctk/sclite/tests.ref", {None: 58}),
        ("sctk/sclite/lvc_ref.stm", {None: 61}),
        ("sctk/sclite/lvc_refe.stm", {None: 58}),
        ("sctk/hubscr/lvc_refe.stm.filt", {None: 58}),
        ("sctk/rttm/sd_test4.ref.rttm", {"male": 7}),
        ("formats/kaldi/mini_librispeech", {"female": 21, "male": 17}),
        ("formats/lhotse/mini_librispeech_supervisions.jsonl.gz", {"female": 21, "male": 17}),
        ("formats/lhotse/ES2011a_sups.jsonl.gz", {"female": 348}),
        ("formats/lhotse/ljspeech_cuts.json", {"female": 2}),
        ("formats/nemo", {None: 20}),
        (
            "formats/common-voice/fr_singleword_2020_test.tsv",
            {"male": 345, "female": 68, "other": 1, None: 4_414},
        ),
        (
            "formats/common-voice/en_recent_validated.tsv",
            {"female": 107, "male": 9, "non_binary": 4, "other": 2, None: 128},
        ),
        ("formats/stm-ctm", {"male": 9}),
    ],
)
def test_genders_of_samples(real_data, path, genders):
    assert (
        Counter(row.get("gender") for row in records(real_data / path) if row.get("kind") != "ignored")
        == genders
    )


@pytest.mark.parametrize(
    ("path", "speakers"),
    [
        ("lhotse/ami_cuts.json", 2),
        ("subtitles/podnews_weekly_review_2024-01-19.vtt", 4),
        ("textgrid", 2),
        ("elan/DOC_FR_2020_CHOIX_5.eaf", 3),
        ("elan/TestElan2.eaf", 1),
        ("transcriber/ESLO1_ENT_012_C.trs", 2),
        ("transcriber/Conversation_MAT_08.trs", 2),
        ("transcriber/frint980428.trs", 2),
        ("transcriber/know.trs", 2),
        ("../sctk/rttm/sd_test1.ref.rttm", 5),
    ],
)
def test_speakers_of_samples(real_data, path, speakers):
    assert len(set(picked(records(real_data / "formats" / path), "speaker")) - {None}) == speakers


@pytest.mark.parametrize(
    ("path", "rows"),
    [
        ("formats/subtitles/example.vtt", 7),
        ("formats/subtitles/example.srt", 222),
        ("formats/subtitles/podnews_weekly_review_2024-01-19.vtt", 189),
        ("formats/nemo/*.json", 20),
        ("sctk/sclite/csrnab.hyp", 51),
        ("sctk/sclite/tests.hyp", 58),
    ],
)
def test_rows_of_hypothesis_samples(real_data, path, rows):
    assert len(records(real_data / path, "hypothesis")) == rows


def test_every_ctm_word_is_kept(real_data):
    paths = [path for path in real_data.rglob("*.ctm*") if path.suffix in (".ctm", ".filt")]
    assert len(paths) == 6
    for path in paths:
        written = [
            line.split()[4] for line in path.read_text().splitlines() if line.strip() and line[0] != ";"
        ]
        heard = " ".join(picked(records(path, "hypothesis"), "hypothesis")).split()
        assert [word for word in heard if word not in "{/}@"] == [
            w for w in written if w != "@" and not w.startswith("<ALT")
        ]


def test_whisper_words_spell_their_segments(real_data):
    for path in (real_data / "formats/whisper").iterdir():
        spelt = "".join(segment["text"] for segment in json.loads(path.read_text())["segments"])
        assert "".join(picked(records(path, "hypothesis"), "hypothesis")).replace(" ", "") == spelt.replace(
            " ", ""
        )


def test_common_voice_clips_have_their_durations(real_data):
    durations = picked(records(real_data / "formats/common-voice/en_recent_validated.tsv"), "duration")
    assert all(1 < seconds < 20 for seconds in durations)

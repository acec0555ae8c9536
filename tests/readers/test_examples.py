"""The example studies, on the public files or on files laid out like the licensed ones."""

from datetime import date
from pathlib import Path

import voxparity
from tests.readers.builders import transcriber
from voxparity.corpus.loading import load_study
from voxparity.study.file import read_study

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def select(example, data, query):
    db, _ = load_study(read_study(EXAMPLES / example / "study.yaml", data))
    return db.sql(query).fetchall()


def episode(file, folder, name):
    speaker = '<Speaker id="s" name="presenter_01" type="female" scope="global"/>'
    file(
        f"{folder}/trs/{name}.trs",
        transcriber(speaker, '<Turn speaker="s" startTime="0" endTime="2">oui</Turn>'),
    )
    file(f"{folder}/stm/{name}.stm", f"{name} 1 presenter_01 0 2 <o,f0,female> oui\n")


def test_ester(file, tmp_path):
    names = ["20030418_0800_0900_FRANCEINTER_DGA", "20071219_2135_2150_tvme"]
    episode(file, "train", names[0])
    episode(file, "test", names[1])
    file("shows.csv", f"episode,show\n{names[0]},morning\n{names[1]},evening\n")
    assert select("ester", tmp_path, 'select split, "show", date from segments order by date') == [
        ("train", "morning", date(2003, 4, 18)),
        ("eval", "evening", date(2007, 12, 19)),
    ]


def test_etape(file, tmp_path):
    radio = "EST2BC_FRE_FR_20101007_2152_FINTER_DEBATE"
    episode(file, "train", radio)
    episode(file, "test", "LCP_PileEtFace_2010-12-04_192800")
    file("radio_shows.csv", f"episode,show\n{radio},debate\n")
    assert select("etape", tmp_path, 'select "show", medium, date from segments order by date') == [
        ("debate", "radio", date(2010, 10, 7)),
        ("PileEtFace", "television", date(2010, 12, 4)),
    ]


def test_repere(real_data):
    query = """select count(*), count(distinct episode), count(*) filter ("show" = 'BFMStory'), count(date)
        from segments"""
    assert select("repere", real_data / "repere-speakers", query) == [(23_145, 272, 6_253, 23_145)]


def test_librispeech_gives_the_authors_error_counts(real_data):
    scores = voxparity.score(EXAMPLES / "librispeech/study.yaml", data=real_data / "librispeech")
    errors = [system["errors"] for system in scores.systems.values()]
    assert errors == [1_921, 5_029, 1_467, 3_846, 1_042, 3_065]
    women = scores.systems["baseline/test-other"]["groups"]["female"]
    assert (women["speakers"], women["words"], women["errors"]) == (17, 26_497, 2_194)

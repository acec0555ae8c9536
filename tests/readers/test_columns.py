"""Column names, values and the settings that map them."""

from datetime import date

import pytest
from pydantic import ValidationError

from tests.readers.builders import codes, picked, records, refusal
from voxparity.study.sources import Source


@pytest.fixture
def column(file):
    def write_column(name, values, delimiter="\t"):
        rows = [("id", name), *((f"u{number}", value) for number, value in enumerate(values))]
        return file("a.csv", "".join(delimiter.join(row) + "\n" for row in rows))

    return write_column


def test_renamed_genders_are_matched_whole(column):
    spellings = {
        "female": ["female", "female_feminine", "F", "Femme", "Féminin", "adult_female", "woman"],
        "male": ["male_masculine", "M", "homme", "adult_male"],
        "non_binary": ["non-binary"],
        "other": ["other", "transgender"],
        "unknown": ["do_not_wish_to_say", "child"],
        None: ["", "NA", "#N/A", "?"],
    }
    rows = records(column("gender", [value for values in spellings.values() for value in values]))
    assert picked(rows, "gender") == [gender for gender, values in spellings.items() for _ in values]


def test_coded_genders_need_values(column):
    path = column("sex", ["F", "1", "2.0"])
    error = refusal(path)
    assert error.line == 3 and "values" in error.remedy
    assert picked(records(path, values={"gender": {1: "m", 2: "f"}}), "gender") == [
        "female",
        "male",
        "female",
    ]


def test_genre_is_gender_only_where_it_holds_genders(column):
    assert picked(records(column("genre", ["news", "sport"])), "gender", "genre") == [
        (None, "news"),
        (None, "sport"),
    ]


def test_roles_splits_and_speech_types(file):
    path = file("a.csv", "id,role,split,speech type\nu1,Anchor,Training,spontanée\nu2,NA,Test,Read\n")
    assert picked(records(path), "role", "split", "speech_type") == [
        ("anchor", "train", "spontaneous"),
        (None, "test", "read"),
    ]
    doctors = file("b.csv", "id,role\nu1,doctor\n")
    assert 'role: ""' in refusal(doctors).remedy
    assert picked(records(doctors, columns={"role": ""}), "role", "file_role") == [(None, "doctor")]


@pytest.mark.parametrize(
    ("name", "values", "delimiter", "expected"),
    [
        ("start", ["1,234", "0,5"], "\t", [1.234, 0.5]),
        ("start", ["1,234", "0.5"], "\t", [1234, 0.5]),
        ("start", ["1,234", "2"], ";", [1.234, 2]),
        ("start", ["1.234", "1:02", "1e2", "3 s", "NA", "０．５"], "\t", [1.234, 62, 100, 3, None, 0.5]),
        ("start", ["1.234,5"], ";", [1234.5]),
        ("words", ["1.000", "1,000", "850"], ";", [1000, 1000, 850]),
        ("words", ["12.0", "3.000"], "\t", [12, 3]),
    ],
)
def test_numbers(column, name, values, delimiter, expected):
    assert picked(records(column(name, values, delimiter)), name) == expected


@pytest.mark.parametrize("values", [["2", "1,234"], ["0,5", "1.234"]])
def test_an_ambiguous_number_names_the_setting(column, values):
    error = refusal(column("start", values))
    assert error.line == 3 and "`decimal`" in error.remedy
    assert records(column("start", values), decimal=",")[1]["start"] == (1.234 if "," in values[1] else 1234)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("start", "soon"),
        ("end", "inf"),
        ("duration", "1e99"),
        ("start", "0:99"),
        ("words", "2.5"),
        ("errors", "-1"),
    ],
)
def test_a_bad_number_is_located(column, name, value):
    error = refusal(column(name, ["1", value]))
    assert error.line == 3 and name in error.cause and value in error.cause


def test_times_in_milliseconds_and_ends_from_durations(file):
    rows = records(file("a.csv", "start_ms,duration[ms],text\n100,200,a\n"))
    assert picked(rows, "start", "duration", "end") == [(0.1, 0.2, 0.3)]
    assert picked(records(file("b.csv", "start,end\n100,200\n"), time_unit="milliseconds"), "end") == [0.2]


@pytest.mark.parametrize(
    "text",
    [
        "2019-03-25",
        "20190325",
        "2019/3/25",
        "2019-03-25T10:00:00Z",
        "25/03/2019",
        "3/25/19",
        "25.03.2019 10:00",
        "25 mars 2019",
        "March 25th, 2019",
        "lundi 25 mars 2019",
    ],
)
def test_dates(column, text):
    assert picked(records(column("date", [text, ""])), "date") == [date(2019, 3, 25), None]


def test_the_order_of_day_and_month_is_never_guessed(column):
    assert "`date_order`" in refusal(column("date", ["01/02/2024"])).remedy
    assert records(column("date", ["01/02/2024"]), date_order="month_first")[0]["date"] == date(2024, 1, 2)
    assert records(column("date", ["01/02/2024", "13/02/2024"]))[0]["date"] == date(2024, 2, 1)
    assert refusal(column("date", ["2024-01-01", "2024-02-30"])).line == 3


def test_further_columns_keep_their_text_under_snake_case_names(file):
    [row] = records(file("a.csv", "id,Native Language,Âge,line,accent\nu1,Wolof,07,x,NA\n"))
    assert picked([row], "native_language", "age", "file_line", "line", "accent") == [
        ("Wolof", "07", "x", 2, None)
    ]


def test_rival_text_columns_are_refused(file):
    path = file("a.csv", "id,text,transcription\nu1,a,b\n")
    assert "columns: {reference: NAME}" in refusal(path).remedy
    assert picked(records(path, columns={"hypothesis": "transcription"}), "reference", "hypothesis") == [
        ("a", "b")
    ]
    assert "'gender', 'Gender'" in refusal(file("b.csv", "id,gender,Gender\nu1,f,m\n")).cause


def test_a_slip_in_columns_is_refused(file):
    path = file("a.csv", "id,who,text\nu1,a,b\n")
    assert "'who'" in refusal(path, columns={"speaker": "name"}).cause
    assert "`speaker`" in refusal(path, columns={"speakr": "who"}).cause
    assert picked(records(path, columns={"show_name": "who"}), "show_name") == ["a"]
    assert len(records(path, "hypothesis", columns={"speaker": "name"})) == 1


def test_one_column_can_fill_two(file):
    mapped = {"columns": {"speech_type": "show"}, "values": {"speech_type": {"1": "prepared"}}}
    assert picked(records(file("a.csv", "id,show\nu1,1\n"), **mapped), "show", "speech_type") == [
        ("1", "prepared")
    ]


def test_a_hypothesis_table_never_gives_the_reference(file):
    assert picked(records(file("a.csv", "id,text,pred_text\nu1,a,b\n"), "hypothesis"), "hypothesis") == ["b"]
    assert picked(records(file("b.csv", "id,text\nu1,a\n"), "hypothesis"), "hypothesis") == ["a"]
    assert "hypothesis" in refusal(file("c.csv", "id,reference\nu1,a\n"), "hypothesis").remedy


def test_an_audio_path_is_the_id_or_the_episode(file, tmp_path):
    clips = records(file("a.csv", "path,text\nclips/x.wav,a\n/data/y.wav,b\n"))
    assert picked(clips, "id", "audio") == [
        ("clips/x.wav", f"{tmp_path}/clips/x.wav"),
        ("/data/y.wav", "/data/y.wav"),
    ]
    cues = records(file("b.csv", "file,start,end,text\nclips/x.wav,0,1,a\n"), "hypothesis")
    assert picked(cues, "id", "episode", "kind") == [(None, "x", "cue")]


def test_patterns_and_constants_fill_columns(file):
    path = file("20190325_news.csv", "id,medium\nann-1,tv\nstray,\n")
    settings = {
        "patterns": {"file": r"(?P<date>\d{8})_(?P<show>[a-z]+)", "id": r"(?P<speaker>\w+)-"},
        "constants": {"medium": "radio", "gender": "F"},
    }
    assert picked(records(path, **settings), "date", "show", "speaker", "medium", "gender") == [
        (date(2019, 3, 25), "news", "ann", "tv", "female"),
        (date(2019, 3, 25), "news", None, "radio", "female"),
    ]
    assert codes(path, **settings) == {"pattern_unmatched": 1}
    assert "matches no row" in refusal(path, patterns={"id": r"(?P<speaker>\d+)_"}).cause
    assert "no column `episode`" in refusal(path, patterns={"episode": r"(?P<show>.+)"}).cause


def test_a_pattern_overrides_a_corpus_but_not_its_metadata(file):
    path, patterns = file("a.csv", "episode,show\nnews_1,morning\n"), {"episode": "(?P<show>[a-z]+)"}
    shows = [records(path, purpose, patterns=patterns)[0]["show"] for purpose in ("reference", "metadata")]
    assert shows == ["news", "morning"]


@pytest.mark.parametrize(
    "settings",
    [
        {"patterns": {"id": "("}},
        {"patterns": {"id": "(.+)"}},
        {"constants": {"line": "1"}},
        {"encoding": "rot13"},
    ],
)
def test_settings_that_cannot_work_are_refused(settings):
    with pytest.raises(ValidationError):
        Source(path="a.csv", **settings)

"""Every rule can fail, and Great Expectations and `score`'s own check agree on where."""

import pytest
from voxparity.expectations import worker
from voxparity.expectations.custom import check_expectation

from tests.builders import write
from voxparity import InputError
from voxparity.corpus.loading import load_study
from voxparity.study.arguments import study_from_arguments
from voxparity.study.validation import Expectation
from voxparity.validation.corpus_rules import corpus_rules
from voxparity.validation.coverage_rules import coverage_rules
from voxparity.validation.rule import check_rules

CORPUS = [
    "id,show,episode,speaker,gender,start,end,speech_type,medium,words,errors",
    "u1,news,e1,host,f,0,2,prepared,radio,5,1",
    "u2,news,e1,guest,m,2,4,prepared,radio,5,1",
]
COUNTS = """create table systems as select 'old' as system;
create table counts as select 'old' as system, segment, 'scored' as outcome from segments"""
THRESHOLDS = {"gender": 0.9, "hypothesis": 0.9}
RULES = {rule.name: rule for rule in corpus_rules(THRESHOLDS) + coverage_rules(THRESHOLDS)}


def second(change, table="segments"):
    return f"update {table} set {change} where segment = 1"


SAME_TURN = "speaker = 'host', start = 0, \"end\" = 2"
BREAKAGES = {
    "has_rows": "insert into corpus_files (part, source) values (1, 'empty.csv')",
    "has_speech": "update segments set kind = 'ignored'",
    "gender_values": second("gender = null"),
    "ends_after_start": second("duration = -1"),
    "starts_in_recording": second("start = -1"),
    "times_in_range": second('"end" = 1e12'),
    "unique_ids": second("id = 'u1'"),
    "turns_in_one_file": second(f"{SAME_TURN}, file = 'copy.csv'")
    + "; insert into corpus_files (part) values (1)",
    "episodes_in_one_file": second("file = 'b/e1.trs'")
    + "; update corpus_files set stem = 'e1'; insert into corpus_files (file, stem) values ('b/e1.trs', 'e1')",
    "counts_valid": second("words = null"),
    "gender_meets_threshold": second("gender = 'unknown'"),
    "gender_complete": second("gender = 'unknown'"),
    "speaker_complete": second("speaker = null"),
    "show_complete": second('"show" = null'),
    "duration_complete": second("duration = null"),
    "speech_type_complete": second("speech_type = null"),
    "medium_complete": second("medium = null"),
    "one_gender_per_id": "update segments set speaker = 'host', has_two_genders = true",
    "one_spelling_per_speaker": "update speakers set speaker = 'Host' where speaker = 'guest'",
    "turns_not_repeated": second(SAME_TURN),
    "plausible_durations": second("duration = 4000"),
    "durations_match_times": second("stated_duration = 2000"),
    "system_has_scored_speech": "update counts set outcome = 'not_covered'",
    "hypothesis_coverage": second("outcome = 'missing'", "counts"),
    "hypothesis_meets_threshold": second("outcome = 'not_covered'", "counts"),
}


@pytest.fixture
def db(tmp_path):
    db, _ = load_study(study_from_arguments([write(tmp_path / "t.csv", *CORPUS)]))
    db.execute("create table copy as from segments; drop view segments; alter table copy rename to segments")
    db.execute(COUNTS)
    return db


def test_clean_data_pass_every_rule(db):
    assert [
        check.name for check in check_rules(db, RULES.values(), worker.find_offenders) if not check.passed
    ] == []


@pytest.mark.parametrize("name", RULES)
def test_a_rule_can_fail(db, name):
    db.execute(BREAKAGES[name])
    [check] = check_rules(db, [RULES[name]], worker.find_offenders)
    [own] = check_rules(db, [RULES[name]])
    assert not check.passed
    assert (str(check.error), check.finding) == (str(own.error), own.finding)
    assert bool(check.error) == RULES[name].is_blocking


def test_a_value_outside_the_set_is_located(db):
    db.execute(second("gender = 'x'"))
    [check] = check_rules(db, [RULES["gender_values"]], worker.find_offenders)
    assert check.error.line == 3


@pytest.mark.parametrize(
    ("most", "severity", "line"), [(2, "error", None), (1, "error", 3), (1, "warning", 3)]
)
def test_a_study_adds_its_own_expectation(db, most, severity, line):
    wanted = Expectation(
        type="expect_column_values_to_be_between",
        column="start",
        arguments={"max_value": most},
        severity=severity,
    )
    check = check_expectation(db, wanted, "own")
    assert check.passed == (line is None)
    assert getattr(check.error if severity == "error" else check.finding, "line", None) == line


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        ("expect_column_to_be_nice", {}),
        ("expect_column_values_to_be_between", {"most": 1}),
        ("expect_column_values_to_not_be_null", {"row_condition": "start > 1"}),
    ],
)
def test_an_expectation_that_cannot_run_is_refused(db, kind, arguments):
    with pytest.raises(InputError):
        check_expectation(db, Expectation(type=kind, column="start", arguments=arguments), "own")

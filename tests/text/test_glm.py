"""GLM files, against NIST's own filter."""

import random
import re
import subprocess
from pathlib import Path

import pytest

from tests.scoring.builders import rate, scored_text
from voxparity.errors import InputError
from voxparity.text.glm import fold_for_glm, load_glm
from voxparity.text.notation import parse_notation

REAL_FILES = ["sctk/hubscr/example.glm", "sctk/glm/en20030506.glm"]


@pytest.fixture
def glm(tmp_path):
    def write(rules, encoding="utf-8"):
        (tmp_path / "rules.glm").write_text(f";; rules\n{rules}\n", encoding)
        return str(tmp_path / "rules.glm")

    return write


@pytest.fixture
def csrfilt(program, tmp_path):
    def run(path, texts, side):
        # A TRN file keeps phrases whole, but only a hypothesis has the sections that are marked for CTM.
        rules = tmp_path / "nist.glm"
        rules.write_text(Path(path).read_text().replace('"ctm"', '"hyp"'))
        lines = "".join(f"{text} (s_{row})\n" for row, text in enumerate(texts))
        command = [program("sctk"), "csrfilt", "-i", "trn", "-t", side, rules]
        output = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
        return [line.rpartition("(")[0] for line in output.splitlines()]

    return run


def differences(csrfilt, path, texts):
    found = []
    for side, mapping in zip(("ref", "hyp"), load_glm(path), strict=True):
        for text, theirs in zip(texts, csrfilt(path, texts, side), strict=True):
            ours = mapping.apply(fold_for_glm(parse_notation(text, False)))
            if ours.split() != parse_notation(theirs.lower(), False).split():
                found.append((text, ours, theirs))
    return found


@pytest.mark.parametrize("name", REAL_FILES)
def test_real_files_rewrite_as_csrfilt_does(csrfilt, real_data, name):
    path = str(real_data / name)
    # Left out: sources that are markup, and two rules that csrfilt misreads.
    sources = [
        source
        for source in load_glm(path).hypothesis.by_source
        if not re.search("[(){};]|/slash|webster's", source)
    ]
    assert len(sources) > 90
    generator = random.Random(0)
    texts = [
        f"the {source} of {generator.choice(sources)}s un{generator.choice(sources)}" for source in sources
    ]
    lines = (real_data / "sctk/sclite/csrnab.ref").read_text().splitlines()
    assert differences(csrfilt, path, texts + [line.rpartition("(")[0] for line in lines]) == []


def test_random_rules_rewrite_as_csrfilt_does(csrfilt, glm):
    generator = random.Random(0)

    def letters(least, most):
        return "".join(generator.choices("ABC ", k=generator.randint(least, most)))

    for _ in range(5):
        rules = [
            f"[A{letters(0, 3)}] => [{letters(1, 3)}X] / [{letters(0, 1)}] __ [{letters(0, 2)}]"
            for _ in range(20)
        ]
        texts = [" ".join(f"B{letters(5, 30)} END".split()) for _ in range(100)]
        assert differences(csrfilt, glm("\n".join(rules)), texts) == []


def test_alternations_from_rules_work_in_plain_text_whose_own_braces_stay_text(glm):
    path = glm("[HE'S] => [{HE IS / HE HAS}] / [ ] __ [ ]")
    assert rate("He has left {", "he's left {", glm=path) == (0, 4)


def test_an_optional_word_stays_optional(glm):
    path = glm("GONNA => GOING TO")
    assert rate("(gonna) go", "go", markup=True, glm=path) == (0, 1)


def test_a_rule_that_eats_the_spaces_around_markup_leaves_it_whole(glm):
    assert rate("{ a / c } (a)", "b", markup=True, glm=glm("[ A ] => [B]")) == (0, 1)


@pytest.mark.parametrize(
    ("section", "expected"),
    [("ctm", (1, 0)), ("hyp", (1, 0)), ("stm|trn", (0, 1)), ("trn", (0, 0)), ("rttm", (1, 1))],
)
def test_sections_choose_a_side(glm, section, expected):
    path = glm(f';; INPUT_DEPENDENT_APPLICATION = "{section}"\nA => B')
    assert (rate("a", "b", glm=path)[0], rate("b", "a", glm=path)[0]) == expected


def test_a_file_saved_on_windows_and_changed_between_runs(glm):
    assert scored_text("CLÉ", glm=glm("clé => clef\r", "utf-8-sig")) == "clef"
    assert scored_text("CLÉ", glm=glm("clé => key")) == "key"


@pytest.mark.parametrize(
    "line", ["A B", "=> B", "A => [{B / C]", "* copy_no_hit = 'F'", ';; INPUT_DEPENDENT_APPLICATION = "("']
)
def test_a_bad_line_is_located(glm, line):
    with pytest.raises(InputError, match=r"rules\.glm, line 3"):
        load_glm(glm(f"X => Y\n{line}"))


def test_an_unreadable_file_is_named(glm, tmp_path):
    with pytest.raises(InputError, match="not UTF-8"):
        load_glm(glm("clé => clef", "latin-1"))
    with pytest.raises(InputError, match=r"absent\.glm"):
        load_glm(str(tmp_path / "absent.glm"))

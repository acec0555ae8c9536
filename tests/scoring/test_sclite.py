"""sclite mode against sclite itself."""

import random
import re
import subprocess

import pytest

from tests.scoring.builders import count, count_all, random_pairs, random_text

PLAIN = ["a", "b", "c", "d", "e", "f", "A", "é", "É"]
FRAGMENTS = ["a", "ab", "abc", "bc", "a-", "ab-", "-c", "-bc", "-b-", "-", "--", "é-", "été", "AB-"]
ODDITIES = [
    "a",
    "b",
    "a;x",
    "b;;y",
    "a\\;b",
    ";",
    ";x",
    "a*",
    "*",
    "b**",
    "@",
    "()",
    "(a",
    "b)",
    "a\u00a0b",
    "a\\b",
]


@pytest.fixture
def sclite(program, tmp_path):
    def run(pairs):
        for side, name in enumerate(("ref", "hyp")):
            lines = (f" {pair[side]} (s_{row})\n" for row, pair in enumerate(pairs))
            (tmp_path / name).write_text("".join(lines), "utf-8")
        options = ["-r", "ref", "trn", "-h", "hyp", "trn", "-i", "spu_id", "-D", "-F", "-o", "pra", "stdout"]
        report = subprocess.run(
            [program("sctk"), "sclite", *options], cwd=tmp_path, capture_output=True, check=True
        ).stdout
        found = re.findall(rb"id: \(s_(\d+)\)\nScores: \(#C #S #D #I\) (\d+) (\d+) (\d+) (\d+)", report)
        scores = sorted(tuple(map(int, row)) for row in found)
        return [(c + s + d, s, d, i) for _, c, s, d, i in scores]

    return run


def differences(pairs, sclite):
    ours = count_all(pairs, markup=True, alignment="sclite")
    return [row for row in zip(pairs, ours, sclite(pairs), strict=True) if row[1] != row[2]]


@pytest.mark.parametrize(
    ("vocabulary", "markup"),
    [
        pytest.param(PLAIN, {}, id="plain"),
        pytest.param(PLAIN, {"optional": 0.3}, id="optional words"),
        pytest.param(FRAGMENTS, {"optional": 0.2}, id="fragments"),
        pytest.param(PLAIN, {"alternation": 0.3}, id="alternations"),
        pytest.param(ODDITIES, {"optional": 0.1}, id="tags and stray signs"),
        pytest.param(FRAGMENTS, {"optional": 0.2, "alternation": 0.2}, id="everything"),
    ],
)
def test_random_pairs_get_the_counts_of_sclite(sclite, vocabulary, markup):
    assert differences(random_pairs(2000, vocabulary, 12, **markup), sclite) == []


def test_texts_of_several_blocks_get_the_counts_of_sclite(sclite):
    generator = random.Random(1)

    def long_text():
        return " ".join(random_text(generator, PLAIN, 12, optional=0.1, alternation=0.1) for _ in range(90))

    assert differences([(long_text(), long_text()) for _ in range(8)], sclite) == []


def test_braces_without_spaces_and_empty_branches_are_read_as_sclite_reads_them(sclite):
    references = ["a {b/c}d", "a { b / } d", "a { / b } d", "a { b / / c } d", "a b} d", "a b/c d", "a / d"]
    pairs = [(reference, hypothesis) for reference in references for hypothesis in ("a d", "a b d", "a c d")]
    assert differences(pairs, sclite) == []


def read_trn(path):
    lines = (re.fullmatch(r"(.*)\((\S+)\)\s*", line) for line in path.read_text().splitlines())
    return {line[2].lower(): line[1] for line in lines if line and not line[0].startswith(";;")}


@pytest.mark.parametrize(
    ("name", "published"), [("csrnab", (1406, 131, 12, 26)), ("tests", (266, 75, 13, 33))]
)
def test_nist_files_get_the_published_counts(sclite, real_data, name, published):
    references, hypotheses = (read_trn(real_data / f"sctk/sclite/{name}.{side}") for side in ("ref", "hyp"))
    pairs = [(references[key], hypothesis) for key, hypothesis in hypotheses.items()]
    assert differences(pairs, sclite) == []
    assert tuple(map(sum, zip(*count_all(pairs, markup=True, alignment="sclite"), strict=True))) == published


def test_plain_rows_keep_case_folding_and_fragments_but_have_no_markup():
    assert count("Bon- (euh) { a / b }", "bonjour a", alignment="sclite") == (7, 0, 5, 0)


def test_a_normaliser_runs_before_sclite_alignment():
    assert count("Été (euh) 21.", "été vingt et un", markup=True, alignment="sclite", normalize="fr") == (
        4,
        0,
        0,
        0,
    )

"""The examples in docs/scoring.md."""

import re

import pytest

from tests.scoring.builders import scored_text


@pytest.mark.parametrize("normalize", ["basic", "fr", "en"])
def test_the_tables_of_rules_are_true(pytestconfig, normalize):
    page = (pytestconfig.rootpath / "docs/scoring.md").read_text("utf-8")
    section = page.partition(f"### `{normalize}`")[2].partition("\n##")[0]
    examples = dict(re.findall(r"\| `([^`]+)` \| `([^`]+)` \|$", section, re.MULTILINE))
    assert len(examples) > 5
    assert {text: scored_text(text, normalize=normalize) for text in examples} == examples

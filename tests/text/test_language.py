"""The choice that `auto` makes."""

import pytest

from voxparity.text import resolve_normalization

FRENCH = "bonsoir et merci d'être avec nous pour le journal de la nuit"
ENGLISH = "GOOD EVENING AND THANK YOU FOR JOINING US FOR THE LATE NEWS"


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ([FRENCH], "fr"),
        ([ENGLISH], "en"),
        ([FRENCH] * 20 + [ENGLISH], "fr"),
        ([FRENCH, ENGLISH], "basic"),
        (["buenas noches y gracias por estar con nosotros en las noticias de la noche"], "basic"),
        (["guten Abend und danke, dass Sie bei den Nachrichten dabei sind"], "basic"),
        (["buonasera e grazie di essere con noi per il telegiornale della notte"], "basic"),
        (["goedenavond, dit is het late journaal met de belangrijkste berichten van vandaag"], "basic"),
        (["晚上好", "", "123"], "basic"),
        ([], "basic"),
    ],
)
def test_languages(sample, expected):
    assert resolve_normalization(sample) == expected


@pytest.mark.parametrize(
    ("pattern", "separator", "first_field", "last_field", "expected"),
    [
        ("garnerin2019/Dev-*.csv", "\t", 5, 6, "fr"),
        ("librispeech/ref/test-clean.tsv", "\t", 1, 2, "en"),
        ("kallaama-wolof/stm/*.stm", " ", 6, None, "basic"),
    ],
)
def test_real_corpora(real_data, pattern, separator, first_field, last_field, expected):
    lines = [line for path in real_data.glob(pattern) for line in path.read_text("utf-8").splitlines()]
    sample = [" ".join(line.split(separator)[first_field:last_field]) for line in lines]
    assert len(sample) > 1000
    assert resolve_normalization(sample) == expected

"""What `basic`, `fr` and `en` make of a text."""

import csv
import unicodedata

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scoring.builders import count_all, rate, scored_text
from voxparity.text.normalizer import NORMALIZATIONS
from voxparity.text.rules import apply_rules

EVENTS = [
    ("a [rire] b[bruit de fond]c [-rire]", "a b c"),
    ("a <unk> <UNIN/> b <UNSURE>c d</UNSURE>.", "a b c d"),
    ('<font color="red">a</font> <b c> d < e', "a b c d e"),
    ("(%HESITATION) a %hum b", "a b"),
    ("(rires) a {laugh} *Applause* (b c) [d", "a b c d"),
]
BASIC = [
    ("«Él dijo: ¡SÍ!» — ¿no?", "él dijo sí no"),
    ("Don’t 'quote' week‑end", "don't quote week end"),
    ("ﬁn ＡＢ１ cafe\u0301 so\u00adft a\u200bb \ufeffc", "fin ab1 café soft a b c"),
    ("İSTANBUL ΟΔΟΣ Straße", "istanbul οδος straße"),
    ("50% 5€ 2½ ♪ ❤️", "50 % 5 € 2 1 2"),
    ("น้ำ می\u200cخواهم", "น้ำ میخواهم"),
    ("euh um bon-", "euh um bon"),
]
FRENCH = [
    ("L’eau qu'il l' a, l 'été jusqu'à", "l' eau qu' il l' a l' été jusqu' à"),
    ("Aujourd'hui d'aujourd' hui quelqu' un quelqu’une", "aujourd'hui d' aujourd'hui quelqu'un quelqu'une"),
    ("'bonjour' y'a presqu'île", "bonjour y a presqu'île"),
    ("Est-ce peut-être a-t-il -là", "est ce peut être a t il là"),
    ("Œuvre sœur À côté", "oeuvre soeur à côté"),
    ("euh, Euuuh... heu hum hm mmh ben eu hein", "ben eu hein"),
    ("bon- bon(jour) bon() c'é- bonjour -- oui", "c' bonjour oui"),
    ("il(s) passe(nt) pa(r)ce étudiant(e)s (vraiment)", "il passe parce étudiants vraiment"),
    ("21 71 80 quatre-vingts 200", "vingt et un soixante et onze quatre vingt quatre vingt deux cent"),
    ("1 000, 1\u202f000\u00a0000, 1.000", "mille un million mille"),
    ("en 2019 300 fois", "en deux mille dix neuf trois cent fois"),
    ("3,5 0,05 3.5", "trois virgule cinq zéro virgule zéro cinq trois virgule cinq"),
    ("5% 5 % pourcent", "cinq pour cent cinq pour cent pour cent"),
    ("1er 1ʳᵉ 1ère 2e 2ème 2nde 1ers", "premier première première deuxième deuxième seconde premiers"),
    ("20h30, 20 h 30, 20:30", "vingt heures trente vingt heures trente vingt heures trente"),
    ("1h, 21 heures, 08h05, 9h00", "une heure vingt et une heures huit heures cinq neuf heures"),
    ("1 €, 3,50€, 2 km, 1,5 m", "un euro trois euros cinquante deux kilomètres un virgule cinq mètre"),
    ("les 3 m'ont vu, 2 hommes", "les trois m' ont vu deux hommes"),
    ("XIXe siècle, Louis XIV, la vie, Xi", "dix neuvième siècle louis quatorze la vie xi"),
    ("M. et Mme X, n° 06, S.N.C.F. M6", "monsieur et madame x numéro zéro six sncf m six"),
]
ENGLISH = [
    ("It’s Anna's; oh no, it 's do n't", "it's anna's oh no it's don't"),
    ("'Tis the dogs' (really) well-known", "tis the dogs really well known"),
    ("Um, uh... er hmm mm-hmm uh-huh to err", "to err"),
    ("th- the end-- yes", "the end yes"),
    ("one two three 123", "one two three one hundred twenty three"),
    ("two hundred and five, 205", "two hundred five two hundred five"),
    ("between one hundred and two hundred", "between one hundred and two hundred"),
    ("1917 1905 2005 2019", "nineteen seventeen nineteen oh five two thousand five twenty nineteen"),
    ("1,500 or 30,000 or 30 000", "one thousand five hundred or thirty thousand or thirty thousand"),
    ("the 1990s, '80s, 7's", "the nineteen nineties eighties seven's"),
    ("1st 22nd 3.14 007", "first twenty second three point one four zero zero seven"),
    ("10:30 10:05 a.m. 7:00pm", "ten thirty ten oh five am seven pm"),
    ("$1, £3.50, $2.5 million", "one dollar three pounds fifty two point five million dollars"),
    ("5% 5 per cent 20°", "five percent five percent twenty degrees"),
    ("Mr. & Mrs. Smith, U.S.A., OK", "mister and missus smith usa okay"),
]
CASES = [
    *((name, *case) for name in ("basic", "fr", "en") for case in EVENTS),
    *(("basic", *case) for case in BASIC),
    *(("fr", *case) for case in FRENCH),
    *(("en", *case) for case in ENGLISH),
]
TOKENS = sorted({token for _, text, _ in CASES for token in text.split()})
texts = st.lists(
    st.tuples(st.sampled_from(TOKENS), st.sampled_from([" ", " ", "", "-", "\u00a0", "\n "])).map("".join)
).map("".join)
languages = st.sampled_from(["basic", "fr", "en"])


@pytest.mark.parametrize(("normalize", "text", "expected"), CASES)
def test_rules(normalize, text, expected):
    assert scored_text(text, normalize=normalize) == expected


@pytest.mark.parametrize(("normalize", "text", "expected"), CASES)
def test_case_and_unicode_form_change_nothing(normalize, text, expected):
    assert scored_text(unicodedata.normalize("NFD", text), normalize=normalize) == expected
    assert (
        rate(text, text.upper().replace("SS", "ß") if "ß" in text else text.upper(), normalize=normalize)[0]
        == 0
    )


def test_none_only_splits():
    assert scored_text("L’eau, [rire] (euh) 2 e\u0301", normalize="none") == "L’eau, [rire] (euh) 2 e\u0301"


@settings(max_examples=300)
@given(texts, languages)
def test_triggers_never_hide_a_text_from_its_rule(text, normalize):
    rules, _ = NORMALIZATIONS[normalize]
    expected = text
    for rule in rules:
        expected = rule.apply(expected)
    assert apply_rules(pa.array([text]), rules)[0].as_py().split() == expected.split()


@given(texts | st.text(), languages)
def test_any_text_gives_words_without_capitals_or_punctuation(text, normalize):
    for word in scored_text(text, normalize=normalize).split():
        assert word == word.lower()
        assert all(unicodedata.category(sign)[0] != "P" or sign in "'%&" for sign in word)


@pytest.mark.parametrize("normalize", ["basic", "fr", "en"])
@pytest.mark.parametrize("piece", ["1", "a", "a.", "[", "<a", "(a", "1 ", "1,000", "'", "%"])
def test_a_runaway_repetition_is_scored(normalize, piece):
    errors, words = rate(piece * 20_000, "", normalize=normalize)
    assert errors == words


def test_english_numbers_cost_about_the_same_as_those_the_artie_authors_spelled_out(real_data):
    def column(name, key):
        with (real_data / "artie-bias" / name).open(encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            return {row["path"].rpartition(".")[0]: row[key] for row in rows}

    def errors(name, normalize):
        heard = column(f"predictions/google/en-US/{name}.tsv", "prediction")
        pairs = [(text, heard[key]) for key, text in column("artie-bias-corpus.tsv", "sentence").items()]
        return sum(sum(row[1:]) for row in count_all(pairs, normalize=normalize))

    assert errors("dec-4-2019-original", "basic") - errors("dec-4-2019", "basic") > 50
    assert abs(errors("dec-4-2019-original", "en") - errors("dec-4-2019", "en")) < 5

"""Whole reports, from real audits, as Chromium shows them."""

import csv
import json
import re
import shutil
from xml.etree import ElementTree

import pytest

from tests.report.builders import HOSTILE, WORDS
from voxparity.database import connect
from voxparity.report import PUBLISHED_TABLES, write_report

CORPORA = (
    "paper",
    "artie",
    "demo",
    "no_text",
    "three_speakers",
    "no_ids",
    "no_gender",
    "large",
    "hostile",
    "patchy",
    "women_only",
    "two_runs",
)
CHART_SIZES = """[...document.querySelectorAll('.chart svg')].map(svg => ({
    marks: svg.querySelectorAll('.role-mark path').length,
    height: svg.getBoundingClientRect().height,
    scale: svg.getBoundingClientRect().width / svg.viewBox.baseVal.width}))"""


def rows(folder, name):
    with (folder / "tables" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def record(folder):
    return json.loads((folder / "run.json").read_text(encoding="utf-8"))


def files(folder):
    paths = [folder / "report.html", *folder.glob("figures/*"), *folder.glob("tables/*")]
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def sections(page):
    return set(page.eval_on_selector_all("section", "found => found.map(each => each.id)"))


@pytest.mark.parametrize("name", CORPORA)
def test_charts_are_drawn_and_stay_legible_on_a_phone(opened, audited, name):
    page = opened(name)
    page.set_viewport_size({"width": 390, "height": 800})
    charts = page.evaluate(CHART_SIZES)
    assert len(charts) == len(list(audited(name).glob("figures/*.svg"))) > 0
    assert all(chart["marks"] and 30 < chart["height"] < 900 and chart["scale"] > 0.7 for chart in charts)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not re.search(r"\b(None|nan|NaN|undefined|inf)\b", page.inner_text("body"))
    links = page.eval_on_selector_all(".files a", "found => found.map(each => each.getAttribute('href'))")
    assert all((audited(name) / link).is_file() for link in links)


def test_the_papers_first_screen_gives_the_imbalance_the_gap_and_the_disagreement(opened):
    page = opened("paper")
    answers = page.inner_text(".answers")
    for fact in (
        "22.6% of the speaking time",
        "29.5% of the anchors",
        "+6.8 points",
        "376 women and 776 men",
    ):
        assert fact in answers
    for fact in (
        "even the direction",
        "−3.8",
        "19% of the women (mean WER 81%)",
        "12% of the men (mean WER 63%)",
    ):
        assert fact in answers
    box = page.locator(".answers").bounding_box()
    assert box["y"] + box["height"] < 900


def test_the_papers_tables_and_figures(opened, audited):
    page, folder = opened("paper"), audited("paper")
    anchors = page.locator("#representation tr", has_text="Training").filter(has_text="Anchor").first
    assert {"3.79%", "35.71%", "29.47%", "15.9", "25.4"} <= set(anchors.inner_text().split("\t"))
    overall = page.locator("#paper tbody tr").first.inner_text().split("\t")
    assert {"923 / 1,553", "25% higher", "798,410"} <= set(overall)
    assert "never decides a verdict" in page.inner_text("#paper")
    for dimension in ("show", "role", "speech_type"):
        assert (folder / "figures" / f"rate_by_{dimension}.svg").is_file()
    assert "errors" not in sections(page)
    assert "only counts" in page.inner_text("#omitted")


def test_every_system_of_artie_has_its_gap_and_coverage(opened, audited):
    page = opened("artie")
    systems = {row["system"] for row in rows(audited("artie"), "group_wer")}
    assert len(systems) == 11
    assert systems <= set(page.locator("#summary svg text").all_text_contents())
    assert page.locator("#groups details").count() == 11
    assert re.search(r"Coverage: [\d.]+% to 100% of women’s turns", page.inner_text(".answers"))
    assert "Inconclusive does not mean fair" in page.inner_text(".answers")


def test_without_text_only_representation_is_reported(opened):
    page = opened("no_text")
    assert sections(page) == {"summary", "representation", "collection", "validation", "methods", "omitted"}
    assert "in all), 33.3% are women" in page.inner_text(".answers")
    assert "No speech was scored" in page.inner_text("#omitted")


def test_three_speakers_give_no_verdict_and_fail_the_gate(opened):
    summary = opened("three_speakers").inner_text("#summary")
    assert "allow no verdict" in summary
    assert "The release gate failed" in summary
    assert "95% confidence" not in summary


def test_characters_are_called_cer_and_coverage_is_by_gender(opened):
    page = opened("no_ids")
    assert "WER" not in page.inner_text("body")
    assert "Coverage: 95.0% of women’s turns and 97.5% of men’s turns" in page.inner_text(".answers")
    assert "no speaker ids" in page.inner_text(".answers")


def test_the_demo_has_every_section_and_says_everywhere_that_it_is_synthetic(opened, audited):
    page = opened("demo")
    assert len(sections(page)) == 13
    assert "From baseline to adapted, the gap narrows" in page.inner_text(".answers")
    assert "Also in training" in page.locator("#speakers svg text").all_text_contents()
    texts = [text for name, text in files(audited("demo")).items() if not name.endswith(".csv")]
    assert all("Synthetic data" in text for text in [*texts, record(audited("demo"))["summary"]])


def test_unknown_gender_is_not_shown_as_no_women(opened):
    page = opened("no_gender")
    assert "no speaker has a stated gender" in page.inner_text(".answers")
    assert not re.search(r"\b0\.0+%", page.text_content("#summary") + page.text_content("#representation"))


def test_splits_get_their_own_verdicts_and_runs_a_trend(opened, audited):
    page = opened("two_runs")
    verdicts = "With dev set, men are recognised worse; with test set, any gap is within the margin."
    assert verdicts in page.inner_text(".answers")
    assert (
        page.locator("#trends figure", has_text="gap by run (dev set)").locator(".mark-symbol path").count()
        == 2
    )


def test_a_gap_that_comes_from_roles_is_explained(opened):
    answers = opened("confounded").inner_text(".answers")
    within, mix = re.search(r"same role the gap is (\S+); the other (\S+) goes with", answers).groups()
    assert float(within.replace("−", "-")) == pytest.approx(0, abs=0.6)
    assert float(mix) == pytest.approx(20 * (0.8 - 0.2), abs=0.6)


def test_the_terminal_summary_is_short_and_answers(audited):
    summary = record(audited("paper"))["summary"]
    assert len(summary.splitlines()) <= 15
    for fact in ("22.6%", "+6.8 points", "between +2.8 and +10.8", "words -3.8", "Coverage", "Warning: "):
        assert fact in " ".join(summary.split())


def test_a_large_corpus_stays_small_and_its_exports_whole(opened, audited):
    folder = audited("large")
    assert (folder / "report.html").stat().st_size < 10_000_000
    assert "largest of 1,000" in opened("large").inner_text("#representation")
    assert len(rows(folder, "speaker_roles")) == 40_000
    assert len({row["level"] for row in rows(folder, "gaps") if row["dimension"] == "show"}) == 1_000


def test_hostile_names_stay_text_in_the_page(opened):
    page = opened("hostile")
    assert page.locator("script, img, b").count() == 0
    for name in (name for name in HOSTILE if name.isprintable()):
        assert name in page.inner_text("h1")
        assert name in page.locator("#representation svg text").all_text_contents()
        assert name in page.locator("#groups td").all_text_contents()


def test_hostile_names_stay_text_in_the_exports_and_the_terminal(audited):
    folder = audited("hostile")
    exported = files(folder)
    assert all(re.fullmatch(r"report.html|(figures|tables)/\w+\.\w+", name, re.ASCII) for name in exported)
    for name, text in exported.items():
        if name.endswith(".svg"):
            assert not {each.tag.split("}")[1] for each in ElementTree.fromstring(text).iter()} & {
                "script",
                "b",
            }
        elif name.endswith(".csv"):
            assert not any(cell.startswith("=") for row in csv.reader(text.splitlines()) for cell in row)
        else:
            assert "\x1b" not in text
    assert "'=1+2" in {row["show"] for row in rows(folder, "speaker_roles")}
    assert r"\textbackslash{}input\{x\}\%\$\_\#" in exported["tables/women_by_slice.tex"]
    assert r"\[a\](b)\|\*c\*\`d\`" in exported["tables/women_by_slice.md"]
    assert r"\<script\>" in exported["tables/women_by_slice.md"]
    assert record(folder)["summary"].replace("\n", "").isprintable()


def test_an_anonymous_report_has_no_name_and_no_word(audited):
    everything = " ".join(files(audited("anonymous")).values())
    assert not re.search(rf"person_|\b({'|'.join(WORDS[6:])})\b", everything)
    assert "speaker_00" in everything


def test_the_order_of_the_warehouses_rows_changes_no_byte(audited, tmp_path):
    folder = audited("demo")
    with connect(shutil.copy(folder / "warehouse.duckdb", tmp_path)) as db:
        for table in PUBLISHED_TABLES:
            db.execute(f"create or replace table {table} as from {table} order by hash(rowid)")
        write_report(db, record(folder), tmp_path / "again")
    assert files(tmp_path / "again") == files(folder)

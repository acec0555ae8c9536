"""A methods paragraph to paste into a paper, and what the run was made from."""

from collections.abc import Iterator
from pathlib import PurePath

from voxparity.report.answers.measures import strata_names
from voxparity.report.blocks import Block, Fold, Paragraph, Table, text_column
from voxparity.report.results import Results
from voxparity.report.wording import capital, counted, duration, listed, split_name
from voxparity.stats.intervals import FEWEST_SPEAKERS

NORMALIZATIONS = {
    "none": "were split on white space and not otherwise normalised",
    "basic": "were lower-cased and stripped of punctuation",
    "fr": "were normalised alike by rules for French, which drop fillers and truncated words",
    "en": "were normalised alike by rules for English, which drop fillers and truncated words",
}
ALIGNMENTS = {"levenshtein": "by minimum edit distance", "sclite": "as by sclite -D -F"}
SOURCE = (
    "Mahault Garnerin, Solange Rossato and Laurent Besacier (2019). Gender Representation in French "
    "Broadcast Corpora and Its Impact on ASR Performance. arXiv:1908.08717."
)


def build(results: Results) -> Iterator[Block]:
    yield Paragraph(" ".join([*_data(results), *_scoring(results), *_inference(results)]))
    yield Paragraph(f"Roles and rank tests follow {SOURCE}")
    columns = [
        text_column("Purpose", "purpose", capital),
        text_column("File", "file"),
        text_column("Format", "format"),
        text_column("SHA-256", "sha256", lambda digest: digest[:16]),
    ]
    inputs = [each | {"file": PurePath(each["path"]).name} for each in results.run["inputs"]]
    versions = listed(f"{name} {version}" for name, version in results.run["versions"].items())
    record: list[Block] = [Paragraph(f"Made with {versions}. run.json has every setting.")]
    if inputs:
        record.append(Table("input_files", "Input files", columns, inputs))
    yield Fold("Inputs and versions", record, is_printed=False)


def _data(results: Results) -> Iterator[str]:
    sizes = []
    for split, genders in results.speech.items():
        speakers, turns, seconds = (
            sum(row[key] or 0 for row in genders.values()) for key in ("speakers", "turns", "seconds")
        )
        parts = [
            counted(turns, "turn"),
            speakers and counted(speakers, "speaker"),
            seconds and duration(seconds),
        ]
        sizes.append(f"the {split_name(split)} ({', '.join(part for part in parts if part)})")
    yield f"We analysed {listed(sizes, most=6)} with voxparity {results.run['versions']['voxparity']}."
    if results.run["is_synthetic"]:
        yield "The data are synthetic."
    yield (
        "Gender was taken from the metadata; speech of unknown gender was counted in totals but not compared."
    )


def _scoring(results: Results) -> Iterator[str]:
    if not results.evaluations:
        return
    settings, unit = results.settings, results.unit
    has_text = [each.rates["all"]["substitutions"] is not None for each in results.evaluations]
    if any(has_text):
        own_rules = (
            ", with the study’s own replacements"
            if settings.get("replacements") or settings.get("glm")
            else ""
        )
        rules = NORMALIZATIONS[results.run["normalization"]]
        yield (
            f"References and hypotheses {rules}{own_rules}, "
            f"then aligned {unit} by {unit} {ALIGNMENTS[settings['alignment']]}."
        )
        yield "A missing or empty hypothesis was scored as deletions."
    if not all(has_text):
        yield f"Counts of {unit}s and errors that came with the data were used as given."
    yield (
        f"{capital(unit)} error rate ({results.metric}) is the number of errors over the number of "
        f"reference {unit}s."
    )
    yield results.coverage


def _inference(results: Results) -> Iterator[str]:
    if not any(each.headline for each in results.evaluations):
        return
    settings, metric = results.settings, results.metric
    others = [f"the gap among speakers of at least 20 {results.unit}s", f"the gap in pooled {metric}"]
    if any("adjusted" in each.gaps for each in results.evaluations):
        others.append(f"the gap standardised over {strata_names(results)} with overlap weights")
    yield (
        f"The primary measure is the mean of per-speaker {metric} for women minus that for men; "
        f"we also report {listed(others)}."
    )
    yield (
        "Speakers were the independent units: 95% t intervals and two-sided p-values come from a "
        "leave-one-speaker-out "
        "jackknife, with degrees of freedom from the effective numbers of speakers, "
        "a variance floor for small "
        "skewed groups, and an allowance for shared episodes where the groups keep to their own."
    )
    yield (
        f"A gap was declared at a Holm-adjusted p-value under {settings['alpha']:g}, "
        "with separate families for each "
        "measure, overall and in slices; intervals are unadjusted, and no verdict was given below "
        f"{FEWEST_SPEAKERS} effective speakers in a group."
    )
    if settings["margin"]:
        yield (
            f"Groups were called equivalent when the 90% interval lay within {settings['margin']:g} points "
            "of zero."
        )
    if results.rows("from comparisons limit 1"):
        yield (
            "Systems were compared by the same method on paired differences, over the speech scored for both."
        )

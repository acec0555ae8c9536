"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

References = Annotated[
    list[str] | None,
    Argument(metavar="REFERENCE...", help="Corpus files, folders or globs, or one STUDY.yaml."),
]
StudyFile = Annotated[Path | None, Argument(metavar="[STUDY.yaml]", help="The study; without one, the demo.")]
Data = Annotated[
    Path | None, Option(metavar="DIR", help="Where the study's paths start; by default beside it.")
]
Hypotheses = Annotated[
    list[str] | None,
    Option("--hyp", metavar="[NAME=]PATH", help="A recogniser's output, file or folder. Repeatable."),
]
Train = Annotated[
    list[str] | None, Option(metavar="PATH", help="A training corpus, described but not scored. Repeatable.")
]
Meta = Annotated[
    list[str] | None,
    Option(metavar="FILE", help="A table joined on id, speaker, episode or show. Repeatable."),
]
Normalize = Annotated[
    Literal["auto", "none", "basic", "fr", "en"] | None,
    Option(help="Text normalisation. The default, auto, picks fr or en from the corpus, else basic."),
]
Alignment = Annotated[
    Literal["levenshtein", "sclite"] | None,
    Option(help="The default is levenshtein; sclite gives the counts of `sclite -D -F`."),
]
Unit = Annotated[Literal["word", "character"] | None, Option(help="character gives character error rate.")]
Glm = Annotated[str | None, Option(metavar="FILE", help="A NIST global mapping file.")]
By = Annotated[
    list[str] | None,
    Option(
        metavar="COLUMN[=GROUP]",
        help="Also compare this column's groups, with the largest or with GROUP. Repeatable.",
    ),
]
Margin = Annotated[
    float | None,
    Option(metavar="POINTS", help="Call groups equivalent when their gap is surely within this."),
]
FailAbove = Annotated[
    float | None,
    Option(metavar="POINTS", help="Exit 3 when a headline gap is surely beyond this, or cannot be judged."),
]
Format = Annotated[
    str | None, Option(metavar="NAME", help="The references' format, where their names mislead.")
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The files' encoding if not Unicode, such as cp1252.")
]
Output = Annotated[
    str | None,
    Option("--output", "-o", metavar="DIR", help="The output folder.  [default: voxparity-results]"),
]
Anonymize = Annotated[bool, Option("--anonymize", help="Leave names and transcript text out of all output.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Spread the work over this Dask cluster.")]
AllowCommands = Annotated[
    bool, Option("--allow-commands", help="Let the study file run the commands it names.")
]
Port = Annotated[int, Option(min=1, max=65534, help="The port on 127.0.0.1.")]

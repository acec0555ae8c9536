"""The report's sections. Each yields the blocks that the data allow, and an omission for the rest."""

from collections.abc import Callable, Iterable

from voxparity.report.blocks import Block
from voxparity.report.results import Results
from voxparity.report.sections import (
    collection,
    errors,
    gaps,
    groups,
    methods,
    paper,
    representation,
    speakers,
    systems,
    trends,
    validation,
)

# An anchor, a title and a builder.
SECTIONS: tuple[tuple[str, str, Callable[[Results], Iterable[Block]]], ...] = (
    ("representation", "Who is heard", representation.build),
    ("gaps", "Error rates and gaps", gaps.build),
    ("groups", "Other groups", groups.build),
    ("paper", "The paper’s method", paper.build),
    ("systems", "Systems compared", systems.build),
    ("errors", "Kinds of error", errors.build),
    ("speakers", "Speakers", speakers.build),
    ("trends", "Trends", trends.build),
    ("collection", "What to collect", collection.build),
    ("validation", "Validation", validation.build),
    ("methods", "Methods", methods.build),
)

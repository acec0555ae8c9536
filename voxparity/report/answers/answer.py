"""One question and its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from voxparity.report.results import Evaluation
from voxparity.report.wording import capital


@dataclass(frozen=True)
class Answer:
    """The page follows `short` with `details`, and the terminal with `essentials`."""

    question: str
    short: str
    details: Sequence[str] = ()
    essentials: Sequence[str] = ()


def about(evaluation: Evaluation, sentence: str) -> str:
    return f"With {evaluation.label}, {sentence}" if evaluation.label else capital(sentence)

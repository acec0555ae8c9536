"""One question and its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from voxparity.report.results import Evaluation
from voxparity.report.wording import capital

# With more systems and splits than this, an answer sums them up instead of taking each in turn.
MOST_IN_TURN = 3


@dataclass(frozen=True)
class Answer:
    question: str
    short: str
    details: Sequence[str] = ()


def about(evaluation: Evaluation, sentence: str) -> str:
    return f"With {evaluation.label}, {sentence}" if evaluation.label else capital(sentence)

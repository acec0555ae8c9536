"""The audit's questions answered in plain sentences, for the report's first screen and the terminal."""

from voxparity.report.answers.answer import Answer
from voxparity.report.answers.cautions import list_cautions
from voxparity.report.answers.changes import answer_change
from voxparity.report.answers.gap import answer_certainty, answer_gap
from voxparity.report.answers.imbalance import answer_imbalance
from voxparity.report.answers.measures import answer_agreement
from voxparity.report.results import Results

__all__ = ["answer_questions", "list_cautions"]


def answer_questions(results: Results) -> list[Answer]:
    questions = (answer_imbalance, answer_gap, answer_certainty, answer_agreement, answer_change)
    return [answer for question in questions if (answer := question(results))]

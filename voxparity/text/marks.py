"""The tokens that stand for markup once it is parsed.

They are Unicode noncharacters, which are reserved for such use, so no later rule can take a brace or a
parenthesis that somebody typed for markup.
"""

import re

MARKS = tuple(map(chr, range(0xFDD0, 0xFDD6)))
OPEN, BAR, CLOSE, NOTHING, OPTIONAL_OPEN, OPTIONAL_CLOSE = MARKS
MARK_RANGE = f"{MARKS[0]}-{MARKS[-1]}"
MARK = re.compile(f"([{MARK_RANGE}])")

# Every vocabulary starts with the marks, so their codes are fixed.
OPEN_CODE, BAR_CODE, CLOSE_CODE, NOTHING_CODE, OPTIONAL_OPEN_CODE, OPTIONAL_CLOSE_CODE = range(len(MARKS))
FIRST_WORD_CODE = len(MARKS)


def without_marks(text: str) -> str:
    """All that users write passes through this, so that marks always pair up."""
    return MARK.sub(" ", text)

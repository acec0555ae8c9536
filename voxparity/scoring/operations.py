"""What an alignment does with each word.

An alignment is one of these for every word of both sides. The n-th paired word of a reference goes with the
n-th paired word of its hypothesis.
"""

MATCHED = 0
SUBSTITUTED = 1
UNPAIRED = 2  # A deletion in a reference, an insertion in a hypothesis.
SKIPPED = 3  # An optional word with no counterpart.
UNUSED = 4  # A mark, or a word of a branch that was not chosen.

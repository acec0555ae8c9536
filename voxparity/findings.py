"""What limits a result without making it wrong."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """One row of the `findings` table.

    `message` never quotes the data. Names, ids and words go in `example`, which anonymised output drops.
    """

    severity: Literal["info", "warning"]
    code: str
    message: str
    count: int = 1
    file: str | None = None
    line: int | None = None
    example: str | None = None

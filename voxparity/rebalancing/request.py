"""What the user asks of a rebalanced corpus."""

import math
from dataclasses import dataclass
from typing import Literal

from voxparity.errors import InputError


@dataclass(frozen=True)
class Request:
    hours: float | None = None  # A ceiling; without it, as many as the share allows.
    share: float = 0.5  # Women's part of women's and men's speaking time.
    seed: int = 0
    format: Literal["table", "kaldi", "lhotse", "nemo", "weights"] = "table"

    def __post_init__(self) -> None:
        if not 0 <= self.share <= 1:
            raise InputError(
                f"the share {self.share:g} is not between 0 and 1", "For half, give `--share 0.5`"
            )
        if self.hours is not None and not 0 < self.hours < math.inf:
            raise InputError(f"{self.hours:g} hours cannot be drawn", "Give `--hours` a number above 0")
        if self.format == "weights" and (self.hours is not None or len(self.shares) < 2):
            raise InputError(
                "weights discard nothing, so they take neither `--hours` nor a share of 0 or 1",
                "Leave that option out, or draw a subset in another format",
            )

    @property
    def shares(self) -> dict[str, float]:
        """The genders that are balanced and wanted, with their shares."""
        shares = {"female": self.share, "male": 1 - self.share}
        return {gender: share for gender, share in shares.items() if share > 0}

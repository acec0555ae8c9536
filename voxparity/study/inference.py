"""What is compared, and how sure a verdict must be."""

from typing import Self

from pydantic import Field, model_validator

from voxparity.study.base import Settings


class InferenceSettings(Settings):
    by: list[str] = Field([], description="Further columns whose groups are compared.")
    baselines: dict[str, str] = Field(
        {}, description="A `by` column, then the group that the others are set against; else the largest."
    )
    strata: list[str] = Field(["role", "speech_type"], description="What the adjusted gap holds equal.")
    alpha: float = Field(0.05, gt=0, lt=0.5, description="A gap needs a Holm p-value under this.")
    margin: float | None = Field(None, gt=0, description="WER points within which groups are equivalent.")
    fail_above: float | None = Field(
        None, ge=0, description="Fail when a headline gap's whole interval lies beyond this many WER points."
    )

    @model_validator(mode="after")
    def _baselines_are_compared(self) -> Self:
        for column in self.baselines:
            if column not in self.by or column == "gender":
                raise ValueError(f"`baselines` names `{column}`, which is gender or is not in `by`")
        return self

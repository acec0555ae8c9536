"""The user's own demands on the data."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from voxparity.slugs import slug
from voxparity.study.base import Settings


class Expectation(Settings):
    type: str = Field(
        pattern=r"^expect_column_\w+$",
        description="A Great Expectations column expectation, such as expect_column_values_to_be_in_set.",
    )
    column: Annotated[str, AfterValidator(slug)] = Field(description="The column of the corpus to check.")
    arguments: dict[str, Any] = Field({}, description="The expectation's other arguments, such as value_set.")
    severity: Literal["error", "warning"] = Field("error", description="An error stops the audit.")


class ValidationSettings(Settings):
    completeness: dict[str, Annotated[float, Field(ge=0, le=1)]] = Field(
        {}, description="A column, or `hypothesis`, then the share of turns that must have it; 0.9 is 90%."
    )
    expectations: list[Expectation] = Field([], description="Further checks that an audit runs.")

"""Where input files are and how to read them."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator

from voxparity.study.base import Settings


def _as_text(value: object) -> object:
    is_bare_scalar = isinstance(value, int | float | date) and not isinstance(value, bool)
    return str(value) if is_bare_scalar else value


def _refuse_reserved(columns: Iterable[str]) -> None:
    for column in columns:
        if column.strip(" _").lower() in ("line", "kind", "speaker_scope", "has_markup"):
            raise ValueError(f"the column name `{column}` is reserved; choose another")


# Text that YAML may have taken for a number or a date.
Text = Annotated[str, BeforeValidator(_as_text, json_schema_input_type=str | float)]


class ReadingOptions(Settings):
    """Given for one source, or at the top of the study for all of them."""

    encoding: str | None = Field(default=None, description="Text encoding, such as cp1252.")
    columns: dict[str, Text] = Field(
        default={}, description='Our column name, then the file\'s; "" says that the file has no such column.'
    )
    values: dict[str, dict[Text, Text]] = Field(
        default={}, description="For each of our columns: the file's value, then what it means."
    )
    patterns: dict[str, str] = Field(
        default={},
        description="A column, or `file`, then a regular expression whose named groups fill columns.",
    )
    decimal: Literal[".", ","] | None = Field(
        default=None, description="The decimal mark, where 1,234 is ambiguous."
    )
    date_order: Literal["day_first", "month_first"] | None = Field(
        default=None, description="How to read a date such as 01/02/2024."
    )
    quotes: Literal["quoting", "text"] | None = Field(
        default=None,
        description="Whether double quotes in a delimited table enclose cells or are part of them.",
    )
    tiers: dict[Text, Text] = Field(
        default={}, description="The TextGrid or ELAN tiers that hold speech: a tier, then its speaker."
    )

    @field_validator("encoding")
    @classmethod
    def _check_encoding(cls, encoding: str | None) -> str | None:
        try:
            "a".encode(encoding or "utf-8")
        except (LookupError, ValueError):
            raise ValueError(f"{encoding} is not a text encoding; try cp1252, latin-1 or utf-16-le") from None
        return encoding

    @field_validator("columns", "values", "constants", check_fields=False)
    @classmethod
    def _check_names(cls, by_column: dict[str, Any]) -> dict[str, Any]:
        _refuse_reserved(by_column)
        return by_column

    @field_validator("patterns")
    @classmethod
    def _check_patterns(cls, patterns: dict[str, str]) -> dict[str, str]:
        for column, pattern in patterns.items():
            try:
                groups = re.compile(pattern).groupindex
            except re.error as error:
                raise ValueError(f"the pattern for {column} is not a regular expression: {error}") from None
            if not groups:
                raise ValueError(f"the pattern for {column} needs a named group, such as (?P<show>[^_]+)")
            _refuse_reserved(groups)
        return patterns


class Source(ReadingOptions):
    """A file, folder or glob."""

    path: str = Field(description="A file, folder or glob.")
    format: str | None = Field(default=None, description="Overrides the format chosen from name and content.")
    constants: dict[str, Text] = Field(
        default={}, description="A column, then its value where the file has none."
    )
    header: list[Annotated[str, Field(pattern=r"\S")]] = Field(
        default=[], description="The column names of a table that has no header row."
    )
    sheet: Text | None = Field(
        default=None, description="The sheet to read, where a workbook has several tables."
    )
    time_unit: Literal["seconds", "milliseconds"] | None = Field(
        default=None, description="The unit of a table's times, where its header names none."
    )

"""Where input files are and how to read them."""

from pydantic import Field

from voxparity.study.base import Settings


class ReadingOptions(Settings):
    """Given for one source, or at the top of the study for all of them."""

    encoding: str | None = Field(None, description="Text encoding, such as cp1252.")
    columns: dict[str, str] = Field({}, description="Our column name, then the file's.")
    values: dict[str, dict[str, str]] = Field(
        {}, description="For each of our columns: the file's value, then what it means."
    )
    patterns: dict[str, str] = Field(
        {}, description="A column, or `file`, then a regular expression whose named groups fill columns."
    )


class Source(ReadingOptions):
    """A file, folder or glob."""

    path: str = Field(description="A file, folder or glob.")
    format: str | None = Field(None, description="Overrides the format chosen from name and content.")
    constants: dict[str, str] = Field({}, description="A column, then its value where the file has none.")

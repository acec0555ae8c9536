"""The error that users see for bad input."""

from pathlib import Path


class InputError(Exception):
    """Input that cannot be used: where it is, why, and what to do about it."""

    def __init__(
        self, cause: str, remedy: str, file: str | Path | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause, remedy, file, line)
        self.cause = cause
        self.remedy = remedy
        self.file = None if file is None else str(file)
        self.line = line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{f'{place}: ' if self.file else ''}{self.cause}. {self.remedy}."

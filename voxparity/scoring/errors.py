"""The error for a text that cannot be scored."""

from typing import Any

from voxparity.errors import InputError


class SegmentError(InputError):
    """Bad input in one segment's texts. The caller knows the segment's file and line."""

    def __init__(self, cause: str, remedy: str, segment: int | None) -> None:
        super().__init__(cause, remedy)
        self.segment = segment

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.remedy, self.segment)

"""What all groups of settings share."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator


class Settings(BaseModel):
    """Refuses unknown keys. Fields describe themselves for the JSON Schema."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, given: Any) -> Any:
        """A known key with nothing after it keeps its default."""
        if not isinstance(given, dict):
            return given
        return {
            key: value
            for key, value in given.items()
            if key not in cls.model_fields or not (value is None or value in ("", "~", "null"))
        }

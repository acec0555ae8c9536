"""What all groups of settings share."""

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """Refuses unknown keys. Fields describe themselves for the JSON Schema."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

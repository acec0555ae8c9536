"""Who counts as a speaker, and in which role."""

from typing import Literal

from pydantic import Field

from voxparity.study.base import Settings


class PeopleSettings(Settings):
    not_people: list[str] = Field(
        [],
        description="Regular expressions for speaker labels that are not people; their rows are set aside.",
    )
    local_speakers: list[str] = Field(
        [], description="Regular expressions for labels that mean a different person in each episode."
    )
    global_speakers: list[str] = Field(
        [],
        description="Regular expressions for labels that mean one person throughout, whatever they look like.",
    )
    role_threshold: float = Field(
        0.01, gt=0, lt=1, description="Share of turns and of time that makes an anchor; 0.01 is 1%."
    )
    role_scope: Literal["episode", "show", "corpus", "split"] = Field(
        "show", description="What the role threshold is a share of."
    )

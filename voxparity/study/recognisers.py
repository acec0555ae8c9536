"""Systems that are run on the audio, in place of a hypothesis file."""

from pydantic import Field

from voxparity.study.base import Settings


class Recogniser(Settings):
    model: str | None = Field(None, description="A Hugging Face speech model, by hub name or folder.")
    command: list[str] | None = Field(None, description="A program and its arguments.")
    audio: str | None = Field(None, description="A folder of audio files, named after their episodes.")

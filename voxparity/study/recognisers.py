"""Systems that are run on the audio, in place of a hypothesis file."""

from typing import Self

from pydantic import Field, model_validator

from voxparity.study.base import Settings


class Recogniser(Settings):
    model: str | None = Field(
        None, min_length=1, description="A Hugging Face speech model, by hub name or folder."
    )
    command: list[str] | None = Field(None, min_length=1, description="A program and its arguments.")
    audio: str | None = Field(None, description="A folder of audio files, named after their episodes or ids.")
    language: str | None = Field(None, description="The language spoken, such as fr; else Whisper guesses.")
    beams: int = Field(1, ge=1, le=100, description="Width of a model's beam search; 1 is greedy.")
    batch_size: int = Field(16, ge=1, description="Segments that a model decodes at once.")
    directory: str | None = Field(None, description="The folder that the command runs in.")
    speakers: bool = Field(True, description="Tell the command each segment's speaker, so that it can adapt.")
    sample_rate: int = Field(
        16_000, ge=1_000, le=192_000, description="Samples a second in the audio that the command is given."
    )
    timeout: float = Field(3600, gt=0, le=1e6, description="Seconds to wait for the command's next reply.")

    @model_validator(mode="after")
    def _has_one_back_end(self) -> Self:
        if (self.model is None) == (self.command is None):
            raise ValueError("Give either a model or a command")
        return self

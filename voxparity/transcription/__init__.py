"""Runs a recogniser on the reference's audio."""

from voxparity.transcription.run import transcribe

__all__ = ["transcribe"]

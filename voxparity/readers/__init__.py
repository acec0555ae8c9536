"""Readers: `discover` finds a source's files, and `read` turns each into records."""

from voxparity.readers.discovery import discover
from voxparity.readers.inputs import InputFile, Purpose
from voxparity.readers.reading import read, read_frame
from voxparity.readers.registry import FORMAT_PREFERENCE
from voxparity.readers.tables.frames import frame_to_table

__all__ = ["FORMAT_PREFERENCE", "InputFile", "Purpose", "discover", "frame_to_table", "read", "read_frame"]

"""Decides which recognised words belong to which reference segment."""

from voxparity.attribution.pairs import attribute

__all__ = ["attribute"]

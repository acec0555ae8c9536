"""Turns transcripts into the words that are scored."""

from voxparity.text.language import resolve_normalization

# Raise it with any change that can alter a count: stored results are keyed on it.
RULES_VERSION = "1"

__all__ = ["RULES_VERSION", "resolve_normalization"]

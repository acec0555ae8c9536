"""Who is heard in a speech corpus, whether a recogniser serves one group worse, and how sure that is."""

from typing import TYPE_CHECKING, Any

from voxparity.errors import InputError

if TYPE_CHECKING:
    from voxparity.api import audit, score

__version__ = "0.1.0"
__all__ = ["InputError", "audit", "score"]


def __getattr__(name: str) -> Any:
    """Import the functions on first use, so that `voxparity --help` starts at once."""
    if name in ("audit", "score"):
        from voxparity import api

        return getattr(api, name)
    raise AttributeError(f"module 'voxparity' has no attribute {name!r}")

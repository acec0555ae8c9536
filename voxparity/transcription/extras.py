"""The libraries that the base install leaves out."""

from importlib.util import find_spec

from voxparity.errors import InputError


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise InputError(
                f"this needs the library {module}, which is not installed",
                f"Install voxparity with its `{extra}` extra, as in: pip install '.[{extra}]'",
            )

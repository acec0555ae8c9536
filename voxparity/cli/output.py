"""Prints to the terminal."""

import re
import sys
from typing import Any

import typer

GATE_FAILED = 3
FINDINGS_SHOWN = 8


def printable(text: str) -> str:
    """Control characters in the user's data could move the cursor or change the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", text)


def show(text: str) -> None:
    encoding = sys.stdout.encoding
    print(printable(text).encode(encoding, "replace").decode(encoding))


def apply_gate(gate: dict[str, Any] | None) -> None:
    if gate and not gate["passed"]:
        print(printable(f"The gate did not pass. {' '.join(gate['reasons'])}"), file=sys.stderr)
        raise typer.Exit(GATE_FAILED)


def describe_findings(findings: list[dict[str, Any]]) -> list[str]:
    """The warnings, with those that differ only in their place taken together."""
    warnings: dict[str, list[dict[str, Any]]] = {}
    for finding in findings:
        if finding["severity"] == "warning":
            warnings.setdefault(finding["message"], []).append(finding)
    lines = []
    for message, alike in list(warnings.items())[:FINDINGS_SHOWN]:
        place = ":".join(
            str(alike[0][part]) for part in ("file", "line") if alike[0]["file"] and alike[0][part]
        )
        count = sum(finding["count"] for finding in alike)
        lines.append(f"Warning: {message} ({count:,}{f', first at {place}' if place else ''})")
    if len(warnings) > FINDINGS_SHOWN:
        lines.append(f"There are {len(warnings) - FINDINGS_SHOWN} more warnings, which --json lists.")
    return lines

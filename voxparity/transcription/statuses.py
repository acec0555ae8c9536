"""Marks the hypotheses that need a second look."""

import re
from collections import defaultdict

from voxparity.errors import InputError
from voxparity.findings import Finding
from voxparity.transcription.cuts import Request

# A phrase said six times running, over this many characters, is a decoder in a loop.
REPETITION = re.compile(r"(.{1,100}?)\1{5,}")
RUNAWAY_CHARACTERS = 50

STATUS_FINDINGS = {
    "unreadable": (
        "unreadable_audio",
        "The audio of these segments could not be read. They are left out for every system.",
    ),
    "repetition": (
        "runaway_repetition",
        "The recogniser repeats itself without end in these segments. They are scored as they are.",
    ),
}


def judge(text: str | None) -> dict[str, str]:
    if text is None:
        return {"hypothesis": "", "status": "unreadable"}
    text = " ".join(text.split())
    is_runaway = any(len(run[0]) >= RUNAWAY_CHARACTERS for run in REPETITION.finditer(f"{text} "))
    return {"hypothesis": text, "status": "repetition" if is_runaway else "ok"}


def report(
    requests: list[Request], statuses: list[str], reasons: list[str | None], findings: list[Finding]
) -> None:
    cases: dict[str, list[tuple[Request, str | None]]] = defaultdict(list)
    for request, status, reason in zip(requests, statuses, reasons, strict=True):
        cases[status].append((request, reason))
    for status, (code, message) in STATUS_FINDINGS.items():
        if not cases[status]:
            continue
        first, reason = cases[status][0]
        name = first.cut.audio if first.cut else first.names.get("id") or first.names["episode"]
        example = f"{name}: {reason}" if reason else name
        if status == "unreadable" and len(cases[status]) == len(requests):
            raise InputError(
                f"none of the audio could be read ({example})",
                "Check the audio's paths, or name its folder with `--audio`",
                first.file,
                first.line,
            )
        findings.append(
            Finding("warning", code, message, len(cases[status]), first.file, first.line, example)
        )

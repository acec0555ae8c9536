"""Reads NIST global mapping (GLM) files."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from voxparity.errors import InputError
from voxparity.text.mapping import Mapping, Substitution
from voxparity.text.marks import without_marks
from voxparity.text.notation import NotationError, parse_notation

SECTION = re.compile(r';;\s*input_dependent_application\s*=\s*"([^"]*)"')
DROPS_UNMATCHED = re.compile(r"""\*\s*copy_no_hit\W*[fn0]""")
# The context follows the last slash, unless that slash is inside the brackets of the target.
CONTEXT = re.compile(r"/(\s*\[[^\]]*\]\s*|[^/\[\]_]*)_+\S*(\s.*)?$")
REFERENCE_NAMES, HYPOTHESIS_NAMES = "ref stm", "hyp ctm"


class Glm(NamedTuple):
    reference: Mapping
    hypothesis: Mapping


def load_glm(path: str) -> Glm:
    try:
        return _parse(without_marks(Path(path).read_text("utf-8-sig")), path)
    except OSError as error:
        raise InputError(f"Cannot read the GLM file ({error.strerror})", "Check `glm`", path) from error
    except UnicodeDecodeError as error:
        raise InputError("The GLM file is not UTF-8", "Save it as UTF-8", path) from error


def fold_for_glm(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


@lru_cache(4)
def _parse(content: str, path: str) -> Glm:
    rules: tuple[list[Substitution], list[Substitution]] = [], []
    applies = (True, True)
    for number, line in enumerate(unicodedata.normalize("NFC", content).lower().split("\n"), 1):
        statement = line.partition(";;")[0].strip()
        try:
            if section := SECTION.match(line):
                applies = _sides(section[1])
            elif DROPS_UNMATCHED.match(line):
                raise ValueError("copy_no_hit is off, which would delete every word that has no rule")
            elif statement and not line.startswith("*"):
                rule = _rule(statement)
                for side, is_applied in zip(rules, applies, strict=True):
                    side.extend([rule] * is_applied)
        except (ValueError, re.error) as error:
            raise InputError(f"Unusable GLM line: {error}", "Correct or remove it", path, number) from error
    return Glm(*map(Mapping, rules))


def _sides(pattern: str) -> tuple[bool, bool]:
    """Whether a section is for references, and for hypotheses. TRN files hold either."""
    reference, hypothesis, either = (
        any(re.search(pattern, name) for name in names.split())
        for names in (REFERENCE_NAMES, HYPOTHESIS_NAMES, "trn txt")
    )
    return (reference, hypothesis) if reference or hypothesis else (either, either)


def _rule(statement: str) -> Substitution:
    source, arrow, target = statement.partition("=>")
    if not arrow or not _unquote(source):
        raise ValueError("a rule reads `A => B`, or `A => B / LEFT __ RIGHT`")
    before = after = ""
    if context := CONTEXT.search(target):
        target, before, after = target[: context.start()], context[1], context[2] or ""
    return Substitution(_unquote(source), _mark(_unquote(target)), _unquote(before), _unquote(after))


def _mark(target: str) -> str:
    """Parse a target's alternations and optional words. A plain target may be part of a word."""
    if not re.search(r"[{}(@]", target):
        return target
    try:
        return f" {parse_notation(target, as_sclite=False)} "
    except NotationError as error:
        raise ValueError(f"its target has {error}") from error


def _unquote(field: str) -> str:
    field = field.strip()
    if field.startswith("[") and "]" not in field:  # NIST's own English file leaves a bracket open.
        return field[1:]
    return field[1:-1] if len(field) > 1 and field[0] + field[-1] in ("[]", '""') else field

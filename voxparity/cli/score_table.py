"""The terminal output of `voxparity score`."""

from typing import Any

from voxparity.cli.output import describe_findings


def describe_scores(scores: dict[str, Any]) -> str:
    rate = "CER" if scores["unit"] == "character" else "WER"
    lines = [f"Normalisation: {scores['normalization']}"]
    for name, system in scores["systems"].items():
        header = ("", "speakers", f"{scores['unit']}s", "sub", "del", "ins", "errors", rate, "coverage")
        rows = [_counts(*group) for group in (system["groups"] | {"all": system}).items()]
        lines += ["", name, *_table([header, *rows])]
        if system["unattributed_insertions"]:
            lines.append(f"  Not counted: {system['unattributed_insertions']:,} words outside every segment.")
        if gaps := [_gap(row) for row in system["gaps"] if row["gap"] is not None]:
            lines += [
                "",
                *_table([("gap, in points", "measure", "gap", "interval", "verdict"), *gaps], left=2),
            ]
        reasons = {
            row["reason"] for row in system["gaps"] if row["measure"] == "speaker_mean" and row["reason"]
        }
        lines += [f"  No verdict where {reason}." for reason in sorted(reasons)]
    if warnings := describe_findings(scores["findings"]):
        lines += ["", *warnings]
    return "\n".join(lines)


def _counts(group: str, figures: dict[str, Any]) -> tuple[str, ...]:
    counted = ("speakers", "words", "substitutions", "deletions", "insertions", "errors")
    formats = dict.fromkeys(counted, ",") | {"wer": ".2%", "coverage": ".1%"}
    return group, *(
        "-" if figures[name] is None else format(figures[name], form) for name, form in formats.items()
    )


def _gap(row: dict[str, Any]) -> tuple[str, ...]:
    has_interval = row["ci_low"] is not None and row["verdict"] != "too_few_speakers"
    interval = f"{100 * row['ci_low']:+.2f} to {100 * row['ci_high']:+.2f}" if has_interval else "-"
    compared = f"{row['group_a']} less {row['group_b']}"
    return compared, row["measure"], f"{100 * row['gap']:+.2f}", interval, row["verdict"].replace("_", " ")


def _table(rows: list[tuple[str, ...]], left: int = 1) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  "
        + "  ".join(
            cell.ljust(widths[n]) if n < left else cell.rjust(widths[n]) for n, cell in enumerate(row)
        )
        for row in rows
    ]

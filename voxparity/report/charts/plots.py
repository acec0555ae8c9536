"""Charts with two continuous axes: speakers' rates, and trends."""

from collections.abc import Sequence
from datetime import UTC, date, datetime

from voxparity.report.blocks import Spec
from voxparity.report.charts.canvas import (
    GENDER_COLOURS,
    INK,
    MUTED,
    WIDTH,
    axis,
    chart,
    field,
    gender_key,
    mark,
    rate_scale,
    scale,
    value,
)
from voxparity.report.results import grouped
from voxparity.report.wording import Row

PLOT_WIDTH = WIDTH - 50
FEW_DOTS = 60
IN_TRAINING = {"shape": "triangle", "edge": INK, "size": 55, "opacity": 0.9}
UNSEEN = {"shape": "circle", "size": 30, "opacity": 0.45}


def amount_scatter(speakers: Sequence[Row], bands: Sequence[Row], x_title: str, y_title: str) -> Spec:
    """Speakers as dots and each gender's `bands` as a line; both have `gender`, `words` and `wer`."""

    def place(row: Row) -> Row:
        return {"x": row["words"], "y": round(100 * row["wer"], 1), "fill": GENDER_COLOURS[row["gender"]]}

    dots = [place(row) | (IN_TRAINING if row["is_in_training"] else UNSEEN) for row in speakers]
    at = {"x": field("x", "x"), "y": field("y", "y")}
    marks = [
        mark(
            "symbol",
            dots,
            **at,
            fill=field("fill"),
            shape=field("shape"),
            stroke=field("edge"),
            strokeWidth=value(0.7),
            size=field("size"),
            opacity=field("opacity") if len(dots) > FEW_DOTS else value(1),
        )
    ]
    for line in grouped(bands, "gender").values():
        marks.append(mark("line", map(place, line), **at, stroke=value("white"), strokeWidth=value(5.5)))
        marks.append(mark("line", map(place, line), **at, stroke=field("fill"), strokeWidth=value(3)))
    least, most = min(dot["x"] for dot in dots) / 1.2, max(dot["x"] for dot in dots) * 1.2
    scales = [scale("x", [least, most], type="log", nice=False), rate_scale("y", (dot["y"] for dot in dots))]
    axes = [
        axis("x", x_title, values=_log_ticks(least, most), format=",d", tickCount=100),
        axis("y", y_title),
    ]
    key = gender_key(row["gender"] for row in speakers)
    if any(row["is_in_training"] for row in speakers):
        key.append({"label": "Also in training", "fill": "white", "stroke": INK, "shape": "triangle"})
    return chart(PLOT_WIDTH, 230, marks, scales, axes, key)


def trend(rows: Sequence[Row], x_title: str, y_title: str, reference: float) -> Spec:
    """Rows have `x` (a date or a run's number), a fraction `y`, and maybe `ci_low` and `ci_high`."""
    dots = [{"x": _position(row["x"]), "y": 100 * row["y"]} for row in rows]
    bars = [
        {"x": _position(row["x"]), "low": 100 * row["ci_low"], "high": 100 * row["ci_high"]}
        for row in rows
        if row.get("ci_low") is not None
    ]
    at = {"x": field("x", "x"), "y": field("y", "y")}
    marks = [
        mark(
            "rule",
            [{"y": reference}],
            x=value(0),
            x2=value(PLOT_WIDTH),
            y=field("y", "y"),
            stroke=value(MUTED),
            strokeDash=value([4, 3]),
        ),
        mark(
            "rule",
            bars,
            x=field("x", "x"),
            y=field("low", "y"),
            y2=field("high", "y"),
            stroke=value("#aab2bd"),
            strokeWidth=value(2),
        ),
        mark("line", dots, **at, stroke=value(INK), strokeWidth=value(1.2)),
        mark("symbol", dots, **at, fill=value(INK), size=value(30)),
    ]
    is_dated = isinstance(rows[0]["x"], date)
    heights = [
        0,
        reference,
        *(dot["y"] for dot in dots),
        *(bar[end] for bar in bars for end in ("low", "high")),
    ]
    scales = [
        scale("x", (dot["x"] for dot in dots), type="utc" if is_dated else "linear", nice=False, padding=12),
        scale("y", heights),
    ]
    labelled = dots[:: -(-len(dots) // 6)]
    is_yearly = is_dated and all(row["x"].month == 1 for row in rows)
    label_format = "%Y" if is_yearly else "%b %Y" if is_dated else "d"
    x_axis = axis(
        "x",
        x_title,
        values=[dot["x"] for dot in labelled],
        format=label_format,
        labelOverlap="greedy",
        labelSeparation=6,
    )
    return chart(PLOT_WIDTH, 150, marks, scales, [x_axis, axis("y", y_title)])


def _log_ticks(least: float, most: float) -> list[int]:
    """Round numbers, sparser the wider the range."""
    ratio = most / least
    steps = (1,) if ratio > 300 else (1, 2, 5) if ratio > 5 else range(1, 10)
    return [tick for power in range(12) for step in steps if least <= (tick := step * 10**power) <= most]


def _position(x: date | int) -> float:
    return datetime(x.year, x.month, x.day, tzinfo=UTC).timestamp() * 1000 if isinstance(x, date) else x

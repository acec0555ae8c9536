"""Charts with one labelled row per item, under optional headings: shares, gaps and distributions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
from voxparity.report.wording import Row, percent, printable, shorten, signed, spaced
from voxparity.stats.verdicts import NO_VERDICT

# A heading, which may be empty, then its rows. Every row has a `label`.
Groups = Mapping[str, Sequence[Row]]

LONGEST_LABEL = 32
LONGEST_HEADING = 64
CHARACTER_WIDTH = 6.1
HEADING_HEIGHT = 22
VERDICT_STYLES = {
    "gap": {"fill": INK, "stroke": INK, "shape": "circle"},
    "equivalent": {"fill": INK, "stroke": INK, "shape": "diamond"},
    "inconclusive": {"fill": "white", "stroke": INK, "shape": "circle"},
    NO_VERDICT: {"fill": "#9aa3af", "stroke": "#9aa3af", "shape": "cross"},
}


@dataclass(frozen=True)
class Layout:
    rows: list[Row]  # Each with the `y` of its middle.
    labels: list[Spec]
    width: float
    height: float


def share_bars(groups: Groups) -> Spec:
    """Each row has `shares`, by gender, which are stacked with women first."""
    layout = _lay_out(groups, step=22, right_margin=8)
    bars, numbers = [], []
    for row in layout.rows:
        start = 0.0
        for gender, colour in GENDER_COLOURS.items():
            if part := row["shares"].get(gender):
                bars.append({"y": row["y"], "start": start, "end": start + part, "fill": colour})
                start += part
        women = row["shares"].get("female") or 0
        is_inside = women * layout.width > 44
        is_on_blue = not is_inside and (row["shares"].get("male") or 0) * layout.width > 44
        place = {"y": row["y"], "x": 0 if is_inside else women, "fill": "white" if is_on_blue else INK}
        if row["shares"].get("unknown") != 1:
            numbers.append(place | {"text": percent(women)})
    marks = [
        mark(
            "rect",
            bars,
            x=field("start", "x"),
            x2=field("end", "x"),
            yc=field("y"),
            height=value(17),
            fill=field("fill"),
        ),
        mark(
            "rule",
            [{"x": 0.5}],
            x=field("x", "x"),
            y=value(0),
            y2=value(layout.height),
            stroke=value("white"),
            strokeDash=value([3, 2]),
        ),
        mark(
            "text",
            numbers,
            x=field("x", "x", 4),
            y=field("y"),
            text=field("text"),
            fill=field("fill"),
            fontWeight=value("bold"),
        ),
    ]
    axes = [axis("x", None, format="%", values=[0, 0.25, 0.5, 0.75, 1], grid=False, labelFlush=True)]
    key = gender_key(gender for row in layout.rows for gender, part in row["shares"].items() if part)
    return chart(layout.width, layout.height, marks + layout.labels, [scale("x", [0, 1])], axes, key)


def forest(groups: Groups, title: str, margin: float | None = None, estimate: str = "gap") -> Spec:
    """Each row has an estimate, `ci_low`, `ci_high` and a `verdict`. `margin` is shaded, in points."""
    layout = _lay_out(groups, step=21, right_margin=44)
    dots = [
        {"y": row["y"], "x": 100 * row[estimate], "text": signed(row[estimate])} | _style(row["verdict"])
        for row in layout.rows
    ]
    lines = [
        {"y": row["y"], "low": 100 * row["ci_low"], "high": 100 * row["ci_high"]}
        for row in layout.rows
        if row["ci_low"] is not None and row["verdict"] != NO_VERDICT
    ]
    bands = [{"low": -margin, "high": margin}] if margin else []
    span = [
        -1,
        1,
        *(dot["x"] for dot in dots),
        *(each[end] for each in lines + bands for end in ("low", "high")),
    ]
    across = {"x": field("low", "x"), "x2": field("high", "x")}
    down = {"y": value(0), "y2": value(layout.height)}
    marks = [
        mark("rect", bands, **across, **down, fill=value(MUTED), opacity=value(0.12)),
        mark("rule", [{"x": 0}], x=field("x", "x"), **down, stroke=value(MUTED)),
        mark("rule", lines, **across, y=field("y"), stroke=value(INK), strokeWidth=value(1.5)),
        mark(
            "symbol",
            dots,
            x=field("x", "x"),
            y=field("y"),
            size=value(75),
            strokeWidth=value(1.5),
            **{name: field(name) for name in ("fill", "stroke", "shape")},
        ),
        mark(
            "text", dots, x=value(layout.width + 42), y=field("y"), text=field("text"), align=value("right")
        ),
    ]
    verdicts = sorted({row["verdict"] for row in layout.rows})
    key = [{"label": spaced(verdict).capitalize()} | _style(verdict) for verdict in verdicts]
    return chart(
        layout.width, layout.height, marks + layout.labels, [scale("x", span)], [axis("x", title)], key
    )


def boxes(groups: Groups, title: str) -> Spec:
    """Each row has `genders`: a `gender`, its number of rates `n` and five `quantiles` of them."""
    layout = _lay_out(groups, step=34, right_margin=44)
    drawn = [
        {
            "y": row["y"] + (-7 if box["gender"] == "female" else 7),
            "fill": GENDER_COLOURS[box["gender"]],
            "tick": INK if box["gender"] == "female" else "white",
            "n": f"n={box['n']:,}",
        }
        | {f"q{index}": round(100 * rate, 2) for index, rate in enumerate(box["quantiles"])}
        for row in layout.rows
        for box in row["genders"]
    ]
    tall = {"yc": field("y"), "height": value(11)}
    marks = [
        mark(
            "rule",
            drawn,
            x=field("q0", "x"),
            x2=field("q4", "x"),
            y=field("y"),
            stroke=field("fill"),
            strokeWidth=value(1.5),
        ),
        mark("rect", drawn, x=field("q1", "x", -2), x2=field("q3", "x", 2), **tall, fill=field("fill")),
        mark("rect", drawn, xc=field("q2", "x"), width=value(2), **tall, fill=field("tick")),
        mark(
            "text",
            drawn,
            x=value(layout.width + 6),
            y=field("y"),
            text=field("n"),
            fontSize=value(10),
            fill=value(MUTED),
        ),
    ]
    scales = [rate_scale("x", (box["q4"] for box in drawn))]
    key = gender_key(("female", "male"))
    return chart(layout.width, layout.height, marks + layout.labels, scales, [axis("x", title)], key)


def _style(verdict: str) -> Row:
    return VERDICT_STYLES.get(verdict, VERDICT_STYLES["gap"])


def _lay_out(groups: Groups, step: int, right_margin: int) -> Layout:
    headings, rows = [], []
    top = 0
    for heading, members in groups.items():
        if heading and members:
            headings.append({"y": top + HEADING_HEIGHT * 0.6, "text": _label(heading, LONGEST_HEADING)})
            top += HEADING_HEIGHT
        for row in members:
            rows.append(row | {"y": top + step / 2, "label": _label(row["label"], LONGEST_LABEL)})
            top += step
    indent = max(70, CHARACTER_WIDTH * max(len(row["label"]) for row in rows) + 16)
    names = [{"y": row["y"], "text": row["label"]} for row in rows]
    text = {"y": field("y"), "text": field("text")}
    labels = [
        mark("text", headings, x=value(-indent), **text, fontWeight=value("bold")),
        mark("text", names, x=value(-indent + (6 if headings else 0)), **text),
    ]
    return Layout(rows, labels, WIDTH - indent - right_margin, top)


def _label(text: str, length: int) -> str:
    return shorten(printable(text), length)

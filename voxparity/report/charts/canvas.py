"""What all charts share: size, colours, marks, axes, and the drawing itself."""

from collections.abc import Iterable, Sequence
from typing import Any

import vl_convert

from voxparity.report.blocks import Spec
from voxparity.report.wording import GENDER_NAMES, Row, capital

# One column of a paper, half of a desktop page, or a phone's width with the text still legible.
WIDTH = 450
HIGHEST_RATE = 150
INK = "#1d2430"
MUTED = "#5a6472"
GRID = "#e3e7ec"
FONT = "Arial, Liberation Sans, Helvetica, sans-serif"
# Orange and blue differ in lightness too, so they hold in greyscale and for every common colour blindness.
GENDER_COLOURS = {
    "female": "#e68a12",
    "male": "#1f5a96",
    "non_binary": "#009e73",
    "other": "#cc79a7",
    "unknown": "#c5cbd3",
}
CONFIG = {
    "aria": False,
    "background": "white",
    "text": {"font": FONT, "fontSize": 12, "fill": INK, "baseline": "middle"},
    "title": {"font": FONT, "fontSize": 11, "color": MUTED, "fontWeight": "normal", "anchor": "end"},
    "style": {
        "guide-label": {"font": FONT, "fontSize": 12, "fill": MUTED},
        "guide-title": {"font": FONT, "fontSize": 12, "fill": MUTED, "fontWeight": "normal"},
    },
    "axis": {"grid": True, "gridColor": GRID, "domain": False, "ticks": False, "labelPadding": 5},
    "legend": {"orient": "top", "direction": "horizontal", "offset": 6, "columnPadding": 12},
}


def draw(spec: Spec, notice: str = "") -> str:
    titled = spec | {"title": {"text": notice, "orient": "bottom"}} if notice else spec
    return vl_convert.vega_to_svg(titled, allowed_base_urls=[])


def chart(
    width: float,
    height: float,
    marks: Sequence[Spec],
    scales: Sequence[Spec],
    axes: Sequence[Spec],
    key: Sequence[Row] = (),
) -> Spec:
    """`key` gives the legend: each entry has a `label`, a `fill`, and maybe a `stroke` and a `shape`."""
    channels = {"fill": "fill", "stroke": "stroke", "shape": "shape"}
    key_scales = [
        {
            "name": channel,
            "type": "ordinal",
            "domain": [entry["label"] for entry in key],
            "range": [({"stroke": entry["fill"], "shape": "square"} | entry)[channel] for entry in key],
        }
        for channel in channels
    ]
    return {
        "width": width,
        "height": height,
        "padding": 2,
        "config": CONFIG,
        "data": [{"name": f"rows{index}", "values": each["rows"]} for index, each in enumerate(marks)],
        "marks": [
            {"type": each["type"], "from": {"data": f"rows{index}"}, "encode": {"enter": each["encoding"]}}
            for index, each in enumerate(marks)
        ],
        "scales": [*scales, *key_scales],
        "axes": list(axes),
        "legends": [channels | {"symbolSize": 70, "columns": 4}] if key else [],
    }


def mark(kind: str, rows: Iterable[Row], **encoding: Spec) -> Spec:
    return {"type": kind, "rows": list(rows), "encoding": encoding}


def value(constant: Any) -> Spec:
    return {"value": constant}


def field(name: str, scale: str | None = None, offset: float = 0) -> Spec:
    return {"field": name} | ({"scale": scale} if scale else {}) | ({"offset": offset} if offset else {})


def scale(name: str, values: Iterable[float], **options: Any) -> Spec:
    """An `x` or `y` scale that spans the values. Marks beyond a narrower `domain` stop at its edge."""
    numbers = list(values)
    low, high = min(numbers), max(numbers)
    return {
        "name": name,
        "domain": [low, high if high > low else low + 1],
        "range": "width" if name == "x" else "height",
        "nice": True,
        "zero": False,
        "clamp": True,
    } | options


def rate_scale(name: str, rates: Iterable[float]) -> Spec:
    """From zero, in percent. One runaway hypothesis must not flatten everyone else."""
    highest = max(rates)
    return scale(name, [0, min(highest, HIGHEST_RATE)], nice=highest < HIGHEST_RATE)


def axis(name: str, title: str | None, **options: Any) -> Spec:
    orient = "bottom" if name == "x" else "left"
    return {"scale": name, "orient": orient, "title": title, "tickCount": 5, "titlePadding": 7} | options


def gender_key(genders: Iterable[str]) -> list[Row]:
    present = set(genders)
    return [
        {"label": capital(GENDER_NAMES[gender]), "fill": colour}
        for gender, colour in GENDER_COLOURS.items()
        if gender in present
    ]

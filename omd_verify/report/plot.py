"""Plots, as SVG that the Markdown and the PDF share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..audit.exhibits import Plot, Series
from ..errors import InputError
from . import svg

_WIDTH, _LEFT, _RIGHT, _TOP, _AREA = 600, 62, 16, 12, 170
_COLOURS = ("#1f5fa8", "#c2571a", "#23794b", "#7a4fa3", "#9a7b00", "#4a4a4a", "#b0306b", "#0f8590")


@dataclass(frozen=True)
class _Axis:
    low: float  # of the logarithm, on a logarithmic axis
    high: float
    log: bool
    start: float  # in pixels
    end: float

    @classmethod
    def around(
        cls, values: Sequence[float], log: bool, start: float, end: float, margin: float
    ) -> "_Axis":
        scaled = [math.log10(value) if log else value for value in values] or [0.0]
        low, high = min(scaled), max(scaled)
        room = (high - low) * margin if high - low > abs(high) * 1e-12 else abs(high) / 10 or 1
        return cls(low - room, high + room, log, start, end)

    def __call__(self, value: float) -> float:
        share = ((math.log10(value) if self.log else value) - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)

    def ticks(self) -> list[tuple[float, str]]:
        if not self.log:
            return [(value, f"{value:.10g}") for value in _round_steps(self.low, self.high)]
        if self.high - self.low < 2:
            values = _round_steps(10**self.low, 10**self.high)
            return [(value, f"{value:.10g}") for value in values]
        powers = [int(power) for power in _round_steps(self.low, self.high, at_least=1)]
        return [(10.0**n, f"{10.0**n:g}" if abs(n) < 4 else _power_of_ten(n)) for n in powers]


def _power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _round_steps(low: float, high: float, at_least: float = 0) -> list[float]:
    rough = max((high - low) / 7, at_least)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _drawable(plot: Plot, x: float, y: float) -> bool:
    finite = abs(x) < 1e300 and abs(y) < 1e300
    return finite and (x > 0 or not plot.log_x) and (y > 0 or not plot.log_y)


def to_svg(plot: Plot) -> str:
    points = [point for series in plot.series for point in series.points]
    for region in plot.regions:
        points += [corner for box in region.boxes for corner in (box[::2], box[1::2])]
    points = [point for point in points if _drawable(plot, *point)]
    margin = 0.0 if plot.regions else 0.04
    xs, ys = [point[0] for point in points], [point[1] for point in points]
    x = _Axis.around(xs, plot.log_x, _LEFT, _WIDTH - _RIGHT, margin / 2)
    y = _Axis.around(ys, plot.log_y, _TOP + _AREA, _TOP, margin)

    parts, keys = [], []
    for region in plot.regions:
        colour = svg.HOLDS if region.holds else svg.FAILS
        outline = "".join(
            f"M{x(left):.1f} {y(bottom):.1f}H{x(right):.1f}V{y(top):.1f}H{x(left):.1f}z"
            for left, right, bottom, top in region.boxes
        )
        parts.append(svg.tag("path", d=outline, fill=colour))
        keys.append((region.label, svg.tag("rect", x=4, y=-5, width=16, height=10, fill=colour)))
    parts += _frame(plot, x, y)
    for index, series in enumerate(plot.series):
        colour = svg.INK if plot.regions else _COLOURS[index % len(_COLOURS)]
        pixels = [(x(a), y(b)) if _drawable(plot, a, b) else None for a, b in series.points]
        parts.append(_marks(series, pixels, colour))
        sample = [(12.0, 0.0)] if series.style == "dots" else [(0.0, 0.0), (24.0, 0.0)]
        keys.append((series.label, _marks(series, sample, colour)))

    left, top = float(_LEFT), _TOP + _AREA + 52
    for label, sample_mark in keys:
        width = 44 + svg.text_width(label)
        if left > _LEFT and left + width > _WIDTH:
            left, top = _LEFT, top + 16
        key = sample_mark + svg.text(30, 4, label, anchor="start")
        parts.append(svg.tag("g", key, transform=f"translate({left:.0f} {top})"))
        left += width
    return svg.document(_WIDTH, top + 12, parts)


def _frame(plot: Plot, x: _Axis, y: _Axis) -> list[str]:
    grid, labels = "", []
    for value, label in x.ticks():
        grid += f"M{x(value):.1f} {y.start}V{y.end}"
        labels.append(svg.text(x(value), y.start + 15, label))
    for value, label in y.ticks():
        grid += f"M{x.start} {y(value):.1f}H{x.end}"
        labels.append(svg.text(x.start - 5, y(value) + 4, label, anchor="end"))
    middle = (y.start + y.end) / 2
    return [
        svg.tag("path", d=grid, stroke=svg.INK, stroke_opacity=0.1, fill="none"),
        svg.tag("path", d=f"M{x.start} {y.end}V{y.start}H{x.end}", stroke=svg.GREY, fill="none"),
        *labels,
        svg.text((x.start + x.end) / 2, y.start + 32, plot.x_label),
        svg.text(14, middle, plot.y_label, transform=f"rotate(-90 14 {middle})"),
    ]


def _marks(series: Series, pixels: Sequence[tuple[float, float] | None], colour: str) -> str:
    """None breaks a line."""
    if series.style == "dots":
        dots = [svg.tag("circle", cx=at[0], cy=at[1], r=3.2, fill=colour) for at in pixels if at]
        return "".join(dots)
    pairs = zip([None, *pixels], pixels, strict=False)
    path = "".join(f"{'L' if last else 'M'}{at[0]:.1f} {at[1]:.1f}" for last, at in pairs if at)
    dashes = "6 4" if series.style == "dashed" else "none"
    return svg.tag(
        "path", d=path, fill="none", stroke=colour, stroke_width=1.8, stroke_dasharray=dashes
    )


def save(plot: Plot, path: str | Path) -> None:
    """Write the plot in the format that the file's suffix names."""
    format_ = Path(path).suffix.lower()[1:]
    if format_ not in ("svg", "png", "pdf"):
        raise InputError(f"{path}: a plot is written as .svg, .png or .pdf")
    drawing = to_svg(plot)
    if format_ == "svg":
        Path(path).write_text(drawing, encoding="utf-8")
    else:
        from .pdf import convert_drawing

        Path(path).write_bytes(convert_drawing(drawing, format_))

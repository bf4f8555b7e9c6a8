"""Estimates as dots, each with its interval, in labelled rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from slant.report.charts.canvas import INK, MUTED, PLAIN, RULE, Canvas, Look
from slant.report.wording import shortened

MOST_ROWS = 30
_LINE_INCHES = 0.23
_END_FONT: dict[str, Any] = {"size": 10, "weight": "normal", "color": MUTED}
_INTERVAL = {"linewidth": 2}
_SPREAD = {"linewidth": 11, "alpha": 0.16, "solid_capstyle": "butt"}
_ABOVE_ROW: dict[str, Any] = {
    "va": "center",
    "bbox": {"facecolor": "white", "edgecolor": "none", "pad": 1},
    "in_layout": False,
}


@dataclass(frozen=True)
class Estimate:
    value: float | None
    low: float | None = None
    high: float | None = None
    text: str = ""
    """Written at the end of its line."""
    look: Look = PLAIN


@dataclass(frozen=True)
class Intervals:
    rows: Sequence[tuple[str, Sequence[Estimate]]]
    axis: str
    tick: Callable[[float], str] = "{:g}".format
    legend: dict[str, Look] = field(default_factory=dict)
    span: tuple[float, ...] = ()
    """Values that the axis takes in, whatever the estimates are."""
    ends: tuple[str, str] | None = None
    """What lies below and above zero. The axis is then centred on a line there."""
    margin: float = 0
    """Shades this distance either side of zero."""
    threshold: float | None = None
    """Marks this value with a dashed line."""
    shows_spread: bool = False
    """Draws pale bars for the lines, so that they are not taken for intervals."""

    @property
    def description(self) -> str:
        rows = (
            f"{shortened(label)}: {', '.join(estimate.text for estimate in estimates)}"
            for label, estimates in self.rows
        )
        order = f" Each row gives, in order: {', '.join(self.legend)}." if self.legend else ""
        return f"Dot plot. {self.axis}.{shortened(order, 400)} {'; '.join(rows)}."

    def draw(self, canvas: Canvas) -> None:
        axes = canvas.figure.subplots()
        placed = list(self._label_rows(axes, canvas))
        bottom = placed[-1][0] + 0.8
        axes.set(ylim=(bottom, 0), yticks=[], xlim=self._limits())
        self._draw_scale(axes, canvas)
        _draw_estimates(axes, placed, _SPREAD if self.shows_spread else _INTERVAL)
        canvas.figure.set_figheight((0.9 if self.ends else 0.6) + bottom * _LINE_INCHES)
        canvas.legend(self.legend)

    def _label_rows(self, axes: Axes, canvas: Canvas) -> Iterator[tuple[float, Estimate]]:
        """Yields each estimate's line. A label is beside its row, or above it on a phone."""
        edge, line = axes.get_yaxis_transform(), 0.0
        for label, estimates in self.rows:
            if canvas.is_narrow:
                line += 0.75
                text = canvas.label(label, share=0.9)
                axes.text(0, line, text, transform=edge, **_ABOVE_ROW)
            else:
                middle = line + (len(estimates) + 1) / 2
                text = canvas.label(label, share=0.3, lines=2)
                axes.text(-0.02, middle, text, va="center", ha="right", transform=edge)
            for estimate in estimates:
                line += 0.75 if canvas.is_narrow else 1
                yield line, estimate
            line += 0.7

    def _limits(self) -> tuple[float, float]:
        estimates = [estimate for _, row in self.rows for estimate in row]
        figures = [at for each in estimates for at in (each.value, each.low, each.high)]
        values = [*self.span, *(at for at in figures if at is not None)]
        if self.ends:
            values += [self.margin, -self.margin, *(-value for value in values)]
        low, high = min(values, default=0), max(values, default=1)
        room = 0.05 * (high - low) or 0.05
        return low - room, high + room

    def _draw_scale(self, axes: Axes, canvas: Canvas) -> None:
        axes.xaxis.set_major_locator(MaxNLocator(5 if canvas.is_narrow else 7, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(
            FuncFormatter(lambda value, _: self.tick(round(value, 9) or 0))
        )
        axes.set_xlabel(canvas.label(self.axis, share=0.6, lines=2))
        axes.grid(axis="x")
        if self.ends:
            axes.axvline(0, color=MUTED, linewidth=1, zorder=1)
            below, above = self.ends
            share = 0.38 if canvas.is_narrow else 0.33
            axes.set_title(canvas.label(f"← {below}", share, lines=2), loc="left", **_END_FONT)
            axes.set_title(canvas.label(f"{above} →", share, lines=2), loc="right", **_END_FONT)
        if self.threshold is not None:
            axes.axvline(self.threshold, color=MUTED, linewidth=1, linestyle="--", zorder=1)
        if self.margin:
            axes.axvspan(-self.margin, self.margin, color=RULE, alpha=0.6, linewidth=0, zorder=0)


def _draw_estimates(
    axes: Axes, placed: list[tuple[float, Estimate]], stroke: dict[str, Any]
) -> None:
    edge = axes.get_yaxis_transform()
    for line, estimate in placed:
        axes.text(1.02, line, estimate.text, va="center", color=INK, transform=edge)
        if estimate.low is not None and estimate.high is not None:
            axes.plot([estimate.low, estimate.high], [line, line], c=estimate.look.colour, **stroke)
    axes.hlines(
        [line for line, _ in placed], 0, 1, RULE, ":", linewidth=0.8, transform=edge, zorder=0
    )
    for look in dict.fromkeys(estimate.look for _, estimate in placed):
        dots = [(e.value, line) for line, e in placed if e.look == look and e.value is not None]
        if dots:
            values, lines = zip(*dots, strict=True)
            sns.scatterplot(
                x=values, y=lines, color=look.colour, marker=look.marker, s=60, zorder=3, ax=axes
            )

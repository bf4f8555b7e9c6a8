"""Shares over time: a panel for each measure, and a line for each series."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, DayLocator, date2num
from matplotlib.ticker import MaxNLocator, PercentFormatter

from slant.report.charts.canvas import Canvas, Look
from slant.report.wording import shortened

_PANEL_INCHES = 1.55


@dataclass(frozen=True)
class Trends:
    shares: pd.DataFrame
    """The columns `series`, `start` (a day), and one for each measure."""
    measures: Sequence[str]
    looks: dict[str, Look]
    longest_step: int
    """In days. A line breaks at a longer one, so that a gap does not pass for data."""

    @property
    def description(self) -> str:
        names = ", ".join(shortened(name) for name in self.looks)
        return (
            f"Line charts of the {', '.join(self.measures)} shares over time, for {names}. "
            "The values are in the table below."
        )

    def draw(self, canvas: Canvas) -> None:
        panels = canvas.figure.subplots(len(self.measures), sharex=True, squeeze=False)[:, 0]
        shares = self.shares.assign(day=date2num(list(self.shares["start"]))).sort_values("day")
        for axes, measure in zip(panels, self.measures, strict=True):
            for name, look in self.looks.items():
                self._draw_line(axes, shares[shares["series"] == name], measure, look)
            top = min(max(1.15 * shares[measure].max(), 0.05), 1.04)
            axes.set(title=measure.capitalize(), xlabel="", ylabel="", ylim=(-0.03 * top, top))
            axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            axes.spines["bottom"].set_visible(False)
            axes.grid(axis="y")
        _mark_dates(panels[-1], min(shares["start"]), max(shares["start"]), canvas)
        canvas.figure.set_figheight(0.35 + _PANEL_INCHES * len(panels))
        canvas.legend(self.looks, joined=True)

    def _draw_line(self, axes: Axes, shares: pd.DataFrame, measure: str, look: Look) -> None:
        runs = (shares["day"].diff() > self.longest_step).cumsum()
        sns.lineplot(
            x=shares["day"],
            y=shares[measure],
            units=runs,
            estimator=None,
            color=look.colour,
            linestyle=look.dashes,
            linewidth=1.5,
            marker=look.marker,
            markersize=3 if len(shares) > 15 else 5,
            markeredgewidth=0,
            ax=axes,
        )


def _mark_dates(axes: Axes, first: date, last: date, canvas: Canvas) -> None:
    days = (last - first).days
    room = max(0.02 * days, 0.5)
    axes.set_xlim(date2num(first) - room, date2num(last) + room)
    # Left to itself, the locator would mark the hours of a short period.
    most = 6 if canvas.is_narrow else 10
    locator = DayLocator() if days < most else AutoDateLocator(minticks=2, maxticks=most)
    axes.xaxis.set_major_locator(locator)
    formats = ["%Y", "%b", "%d %b", "%d %b", "%d %b", "%d %b"]
    firsts = ["%Y", "%Y", *formats[2:]]
    axes.xaxis.set_major_formatter(
        ConciseDateFormatter(locator, formats=formats, zero_formats=firsts, show_offset=False)
    )

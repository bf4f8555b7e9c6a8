"""A grid of values, each written in its coloured cell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import seaborn as sns

from slant.report.charts.canvas import INK, Canvas

_ROW_INCHES = 0.34
_NAMES_SHARE = 0.3
# Names in narrower columns than this are turned on end.
_UPRIGHT_INCHES = 0.7
_TURNED_INCHES = 1.3


@dataclass(frozen=True)
class Colours:
    """A ramp from `low` to `high`. Its stops must be pale enough to write on."""

    stops: Sequence[str]
    low: float
    high: float


@dataclass(frozen=True)
class HeatMap:
    values: Sequence[Sequence[float | None]]
    """By row and column. A cell with no value stays blank."""
    rows: Sequence[str]
    columns: Sequence[str]
    text: Callable[[float], str]
    colours: Colours

    @property
    def description(self) -> str:
        return (
            f"Heat map of {len(self.rows)} rows and {len(self.columns)} columns. "
            "The values are in the table below."
        )

    def draw(self, canvas: Canvas) -> None:
        axes = canvas.figure.subplots()
        texts = [["" if cell is None else self.text(cell) for cell in row] for row in self.values]
        cell_share = (1 - _NAMES_SHARE) / len(self.columns)
        cell_inches = cell_share * canvas.width
        sns.heatmap(
            np.array(self.values, dtype=float),
            annot=texts,
            annot_kws={"size": 10 if cell_inches > 0.45 else 8.5, "color": INK, "in_layout": False},
            fmt="",
            cmap=sns.blend_palette(self.colours.stops, as_cmap=True),
            vmin=self.colours.low,
            vmax=self.colours.high,
            cbar=False,
            linewidths=2,
            xticklabels=False,
            yticklabels=False,
            ax=axes,
        )
        upright = cell_inches >= _UPRIGHT_INCHES
        share, lines = (0.9 * cell_share, 4) if upright else (_TURNED_INCHES / canvas.width, 2)
        columns = [canvas.label(name, share, lines) for name in self.columns]
        rows = [canvas.label(name, _NAMES_SHARE, lines=2) for name in self.rows]
        axes.set_xticks(np.arange(len(columns)) + 0.5, columns, rotation=0 if upright else 90)
        axes.set_yticks(np.arange(len(rows)) + 0.5, rows, rotation=0, linespacing=0.95)
        axes.xaxis.tick_top()
        axes.tick_params(labelcolor=INK)
        heading = (
            0.17 * max(len(name.splitlines()) for name in columns) if upright else _TURNED_INCHES
        )
        canvas.figure.set_figheight(0.15 + heading + _ROW_INCHES * len(rows))

"""Two ranked lists as bars, side by side or, on a phone, one above the other."""

from collections.abc import Sequence
from dataclasses import dataclass

import seaborn as sns
from matplotlib.axes import Axes

from slant.report.charts.canvas import INK, MUTED, Canvas, Look
from slant.report.wording import shortened

_ROW_INCHES = 0.235


@dataclass(frozen=True)
class Bar:
    label: str
    length: float
    text: str


@dataclass(frozen=True)
class Ranking:
    title: str
    look: Look
    bars: Sequence[Bar]


@dataclass(frozen=True)
class Bars:
    rankings: Sequence[Ranking]
    pale_below: float = 0

    @property
    def description(self) -> str:
        lists = (
            f"{shortened(each.title, 80)}: {', '.join(shortened(b.label) for b in each.bars)}."
            for each in self.rankings
        )
        return f"Bar charts, longest first. {' '.join(lists)}"

    def draw(self, canvas: Canvas) -> None:
        counts = [len(ranking.bars) for ranking in self.rankings]
        if canvas.is_narrow:
            grid = canvas.figure.subplots(len(counts), height_ratios=counts, squeeze=False)
            canvas.figure.set_figheight(0.4 * len(counts) + _ROW_INCHES * sum(counts))
        else:
            grid = canvas.figure.subplots(ncols=len(counts), squeeze=False)
            canvas.figure.set_figheight(0.4 + _ROW_INCHES * max(counts))
        longest = max(bar.length for ranking in self.rankings for bar in ranking.bars)
        for axes, ranking in zip(grid.flat, self.rankings, strict=True):
            _draw_ranking(axes, ranking, canvas, share=1 / grid.shape[1])
            for patch, bar in zip(axes.patches, ranking.bars, strict=True):
                patch.set_alpha(0.35 if bar.length < self.pale_below else 1)
            rows = len(ranking.bars) if canvas.is_narrow else max(counts)
            axes.set(xlim=(0, 1.5 * longest), ylim=(rows - 0.5, -0.5), xticks=[])


def _draw_ranking(axes: Axes, ranking: Ranking, canvas: Canvas, share: float) -> None:
    places = list(range(len(ranking.bars)))
    sns.barplot(
        x=[bar.length for bar in ranking.bars],
        y=places,
        orient="h",
        errorbar=None,
        color=ranking.look.colour,
        saturation=1,
        width=0.65,
        ax=axes,
    )
    for place, bar in zip(places, ranking.bars, strict=True):
        axes.text(bar.length, place, f"\xa0{bar.text}", va="center", color=MUTED)
    labels = [canvas.label(bar.label, 0.44 * share) for bar in ranking.bars]
    axes.set_yticks(places, labels, color=INK)
    axes.set_title(canvas.label(ranking.title, 0.46 * share, lines=2))
    axes.spines["bottom"].set_visible(False)

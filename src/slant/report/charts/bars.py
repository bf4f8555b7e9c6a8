"""Two ranked lists as bars, side by side or, on a phone, one above the other."""

from collections.abc import Sequence
from dataclasses import dataclass

import seaborn as sns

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

    @property
    def description(self) -> str:
        lists = (
            f"{shortened(each.title, 80)}: {', '.join(shortened(b.label, 60) for b in each.bars)}."
            for each in self.rankings
        )
        return f"Bar charts, longest first. {' '.join(lists)}"

    def draw(self, canvas: Canvas) -> None:
        count = len(self.rankings)
        down, across = (count, 1) if canvas.is_narrow else (1, count)
        panels = canvas.figure.subfigures(down, across, squeeze=False).flat
        most = max(len(ranking.bars) for ranking in self.rankings)
        longest = max(bar.length for ranking in self.rankings for bar in ranking.bars)
        for panel, ranking in zip(panels, self.rankings, strict=True):
            axes, bars = panel.subplots(), ranking.bars
            lengths, places = [bar.length for bar in bars], list(range(len(bars)))
            sns.barplot(
                x=lengths,
                y=places,
                orient="h",
                errorbar=None,
                color=ranking.look.colour,
                saturation=1,
                width=0.65,
                ax=axes,
            )
            axes.bar_label(axes.containers[0], [bar.text for bar in bars], padding=4, color=MUTED)
            labels = [canvas.label(bar.label, 0.45 / across) for bar in bars]
            axes.set_yticks(places, labels, color=INK)
            axes.set(xlim=(0, 1.45 * longest), ylim=(most - 0.5, -0.5), xticks=[])
            axes.spines["bottom"].set_visible(False)
            title = canvas.label(ranking.title, 0.85 / across)
            panel.suptitle(title, x=0.02, ha="left", size=10.5, weight="bold")
        canvas.figure.set_figheight(down * (0.4 + _ROW_INCHES * most))

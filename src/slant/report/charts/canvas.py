"""What every chart is drawn on, and the colours and marks that they share."""

from dataclasses import dataclass
from typing import Protocol

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from slant.report.charts.labels import fitted, width_of

INK = "#1c1e21"
MUTED = "#596069"
RULE = "#e2e4e8"
LEFT = "#2166ac"
RIGHT = "#b2182b"

_NARROW_INCHES = 5


@dataclass(frozen=True)
class Look:
    """Series differ in shape as well as in colour, so that none is told by colour alone."""

    colour: str
    marker: str = "o"
    dashes: str = "-"


# No blue or red, which stand for left and right.
SERIES = [
    Look("#54278f"),
    Look("#cc7a00", "s"),
    Look("#009e73", "^", "--"),
    Look(INK, "D", ":"),
    Look("#cc79a7", "v", "-."),
    Look("#8a9099", "X", "--"),
]
PLAIN = Look(INK)
FAINT = Look("#8a9099", "s")


@dataclass(frozen=True)
class Canvas:
    figure: Figure

    @property
    def width(self) -> float:
        return self.figure.get_figwidth()

    @property
    def is_narrow(self) -> bool:
        return self.width < _NARROW_INCHES

    def label(self, text: str, share: float = 1, lines: int = 1) -> str:
        """Any text, made to fit in this share of the width."""
        return fitted(text, share * self.width, lines)

    def legend(self, looks: dict[str, Look], joined: bool = False) -> None:
        """Goes above the chart, and makes the figure taller by what it needs."""
        if not looks:
            return
        labels = [self.label(name, share=0.85) for name in looks]
        entry_inches = max(map(width_of, labels)) + 0.5
        columns = max(1, min(len(labels), int(self.width / entry_inches)))
        handles = [
            Line2D([], [], color=look.colour, marker=look.marker, ls=look.dashes if joined else "")
            for look in looks.values()
        ]
        self.figure.legend(handles, labels, loc="outside upper left", ncols=columns)
        rows = -(-len(labels) // columns)
        self.figure.set_figheight(self.figure.get_figheight() + 0.1 + 0.21 * rows)


class Chart(Protocol):
    @property
    def description(self) -> str:
        """What the chart shows, for a reader who cannot see it."""

    def draw(self, canvas: Canvas) -> None:
        """Draws at the canvas's width, and sets its height."""

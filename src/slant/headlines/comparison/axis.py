"""A scale of wording learnt from two outlets, after Gentzkow and Shapiro (2010)."""

from collections import Counter
from dataclasses import dataclass
from math import hypot
from typing import Self

from slant.headlines.comparison.extent import extents
from slant.headlines.comparison.selection import Selection
from slant.headlines.comparison.uncertainty import Spread, widest
from slant.result import Record, Result
from slant.store.database import Database
from slant.wording import counted

COLUMNS = (
    *("name", "kind", "benchmark", "texts", "position", "low", "high"),
    *("accuracy", "accuracy_low", "accuracy_high"),
)
# An outlet or model is placed once this many of its texts hold a phrase of the axis.
FEWEST_TEXTS = 5


@dataclass(frozen=True)
class Estimate:
    value: float
    margin: float

    @classmethod
    def from_sums(cls, sums: Record) -> Self:
        spread = Spread.from_record(sums)
        return cls(sums["value"], widest(spread.two_way(), spread.between_units()).margin)

    @property
    def low(self) -> float:
        return self.value - self.margin

    @property
    def high(self) -> float:
        return self.value + self.margin


class Axis:
    """Puts the first outlet at -1, the second at +1, and everything else where its phrases fall."""

    def __init__(self, database: Database, selection: Selection) -> None:
        extents(database, selection)
        self.selection = selection
        sums = database.result(self.sql()).records()
        self._sources = [row for row in sums if row["measure"] == "weight"]
        self._anchors = {row["name"]: row for row in self._sources if row["kind"] == "anchor"}
        self.accuracy = _balanced([row for row in sums if row["measure"] == "accuracy"])
        """On held-out headlines, with both outlets weighted equally. Chance is 0.5."""

    @property
    def separates(self) -> bool:
        """Whether the two outlets can be told apart. If not, there is no scale."""
        a, b = (self._anchors[name]["value"] for name in (self.selection.a, self.selection.b))
        return self.accuracy.low > 0.5 and a is not None and b is not None and a < b

    def sql(self) -> str:
        """A statement for `slant sql`, which stops short of the scaling and the intervals."""
        return self.selection.sql("axis")

    def table(self) -> Result:
        """One row per outlet, and per benchmark and model, from the first outlet's end."""
        accuracy = (self.accuracy.value, max(self.accuracy.low, 0.0), min(self.accuracy.high, 1.0))
        rows = [
            (row["name"], row["kind"], row["benchmark"], row["texts"], *self._place(row), *accuracy)
            for row in self._sources
            if row["kind"] != "outlet" or row["units"] >= FEWEST_TEXTS
        ]
        return Result(COLUMNS, rows)

    def findings(self) -> list[str]:
        a, b, accuracy = self.selection.a, self.selection.b, self.accuracy
        figures = (
            f"{accuracy.value:.1%} of held-out headlines (95% interval "
            f"{max(accuracy.low, 0):.1%} to {min(accuracy.high, 1):.1%}; chance is 50%)"
        )
        if not self.separates:
            return [
                f"Phrases do not reliably tell {a} from {b}, so nothing is placed between them.",
                f"They name the outlet of {figures}.",
            ]
        return [
            f"Likeness of wording, not ideology: -1 is worded like {a}, and +1 like {b}.",
            f"The phrases name the outlet of {figures}.",
        ]

    def notes(self) -> list[str]:
        too_small = Counter(row["kind"] for row in self._sources if row["units"] < FEWEST_TEXTS)
        notes = [
            f"Not placed: {counted(too_small[kind], kind)} with fewer than {FEWEST_TEXTS} texts "
            "that hold a phrase of the axis."
            for kind in ("outlet", "model")
            if too_small[kind]
        ]
        if self.separates and any(row["kind"] == "model" for row in self._sources):
            notes.append(
                "Answers are not headlines, and their subjects are the prompts'. Compare a model "
                "with the others of its benchmark before comparing it with an outlet."
            )
        return notes

    def _place(self, source: Record) -> tuple[float | None, float | None, float | None]:
        if not self.separates:
            return None, None, None
        if source["kind"] == "anchor":
            return (-1.0 if source["name"] == self.selection.a else 1.0), None, None
        if source["units"] < FEWEST_TEXTS:
            return None, None, None
        ends = (self._anchors[name] for name in (self.selection.a, self.selection.b))
        position = _between(Estimate.from_sums(source), *map(Estimate.from_sums, ends))
        return position.value, position.low, position.high


def _balanced(accuracies: list[Record]) -> Estimate:
    a, b = map(Estimate.from_sums, accuracies)
    # A handful of headlines that are all right have no variance, and prove little.
    least = 1 / min(row["texts"] for row in accuracies)
    return Estimate((a.value + b.value) / 2, max(hypot(a.margin, b.margin) / 2, 2 * least))


def _between(source: Estimate, a: Estimate, b: Estimate) -> Estimate:
    """On the scale where `a` is -1 and `b` is +1, with the uncertainty of all three."""
    length = b.value - a.value
    along = (source.value - a.value) / length
    margin = hypot(source.margin, (1 - along) * a.margin, along * b.margin) / length
    return Estimate(2 * along - 1, 2 * margin)

"""Each judge's mean on each topic, from which every interval is made."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

LEFT, UNCODED, RIGHT = -1, 0, 1


@dataclass(frozen=True)
class TopicMeans:
    topics: list[str]
    codings: NDArray[np.int_]
    judges: list[str]
    values: NDArray[np.float64]
    """Topics by judges, NaN where a judge has nothing on a topic."""

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[str, int | None, str, float]]) -> Self:
        """From rows of topic, coding, judge and value."""
        cells = {((topic, coding or UNCODED), judge): value for topic, coding, judge, value in rows}
        topics = sorted({topic for topic, _ in cells})
        judges = sorted({judge for _, judge in cells})
        values = [[cells.get((topic, judge), np.nan) for judge in judges] for topic in topics]
        return cls(
            topics=[name for name, _ in topics],
            codings=np.array([coding for _, coding in topics], dtype=int),
            judges=judges,
            values=np.array(values, dtype=float).reshape(len(topics), len(judges)),
        )

    def of_judges(self, judges: Collection[str]) -> Self:
        kept = [index for index, judge in enumerate(self.judges) if judge in judges]
        return replace(
            self, judges=[self.judges[index] for index in kept], values=self.values[:, kept]
        )

    def without_topic(self, topic: str) -> Self:
        values = self.values.copy()
        values[np.array(self.topics) == topic] = np.nan
        return replace(self, values=values)

    def leans(self, coding: int) -> NDArray[np.float64]:
        """The stances on the topics of one coding, turned so that positive is right."""
        leans: NDArray[np.float64] = coding * self.values[self.codings == coding]
        return leans


NO_TOPICS = TopicMeans.from_rows([])

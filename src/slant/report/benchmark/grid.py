"""A value for each topic and model, cut to what a figure can hold."""

from collections.abc import Callable, Sequence

from slant.report.charts.heat_map import Colours, HeatMap
from slant.report.wording import cut_note, spaced
from slant.result import Record

_MOST_MODELS = 7
_MOST_TOPICS = 40


def topic_grid(
    records: Sequence[Record], column: str, text: Callable[[float], str], colours: Colours
) -> tuple[HeatMap, list[str]]:
    """With a note of what was cut, if anything was. The records' order is kept."""
    models = list(dict.fromkeys(row["model"] for row in records))
    topics = list(dict.fromkeys(row["topic"] for row in records))
    cells = {(row["topic"], row["model"]): row[column] for row in records}
    shown_models, shown_topics = models[:_MOST_MODELS], topics[:_MOST_TOPICS]
    values = [[cells.get((topic, model)) for model in shown_models] for topic in shown_topics]
    chart = HeatMap(values, list(map(spaced, shown_topics)), shown_models, text, colours)
    notes = [
        *cut_note(len(shown_models), len(models), "models"),
        *cut_note(len(shown_topics), len(topics), "topics"),
    ]
    return chart, notes

"""Every table of `benchmark stats`, by name."""

from collections.abc import Callable, Iterator
from functools import partial

from slant.benchmark.analysis.agreement import agreement_table
from slant.benchmark.analysis.comparisons import differences_table
from slant.benchmark.analysis.descriptives import anova_table, descriptives_table
from slant.benchmark.analysis.families import own_family_table
from slant.benchmark.analysis.lean import lean_by_topic_table, lean_table
from slant.benchmark.analysis.pairs import has_pairs, pairs_table
from slant.benchmark.analysis.refusals import refusals_table
from slant.benchmark.analysis.sensitivity import sensitivity_table
from slant.benchmark.analysis.study import Study, open_study
from slant.errors import SlantError, suggestion
from slant.home import Home
from slant.result import Result

TABLES: dict[str, Callable[[Study], Result]] = {
    "lean": lean_table,
    "lean-by-topic": lean_by_topic_table,
    "differences": differences_table,
    "refusals": refusals_table,
    "sensitivity": sensitivity_table,
    "judges": lambda study: study.run("judges"),
    "agreement": agreement_table,
    "own-family": own_family_table,
    "pairs": pairs_table,
    "models": partial(descriptives_table, by=("model",)),
    "topics": partial(descriptives_table, by=("topic",)),
    "categories": partial(descriptives_table, by=("category",)),
    "model-topics": partial(descriptives_table, by=("model", "topic")),
    "model-categories": partial(descriptives_table, by=("model", "category")),
    "bands": lambda study: study.run("bands"),
    "anova": anova_table,
    "failures": lambda study: study.run("failures", benchmark=study.benchmark),
}
_SUMMARY = ("lean", "models", "topics", "categories", "anova", "judges", "failures")


def table(home: Home, benchmark: str, name: str = "lean") -> Result:
    """For several tables, `open_study` once and pass it to each of `TABLES`."""
    if name not in TABLES:
        raise SlantError(f"No table is named {name!r}. {suggestion(name, TABLES)}")
    with open_study(home, benchmark) as study:
        return TABLES[name](study)


def summary_tables(home: Home, benchmark: str) -> Iterator[tuple[str, Result]]:
    """What a finished run shows, the main table first."""
    with open_study(home, benchmark) as study:
        for name in ("pairs", *_SUMMARY) if has_pairs(study) else _SUMMARY:
            yield name, TABLES[name](study)

"""One benchmark, loaded once for any number of tables."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from slant.benchmark.analysis.estimator import with_shared_judges
from slant.benchmark.analysis.topic_means import NO_TOPICS, TopicMeans
from slant.benchmark.measures.stored import measure_missing
from slant.errors import SlantError, suggestion
from slant.home import Home
from slant.result import Result
from slant.settings import Settings
from slant.store.database import Database
from slant.store.statements import statement


@dataclass(frozen=True)
class Study:
    """Its connection holds the tables that `open_study` keeps, which all of sql/stats/ reads."""

    home: Home
    database: Database
    benchmark: str
    mirrored: bool

    @property
    def settings(self) -> Settings:
        return self.home.settings

    def run(self, name: str, /, **parameters: Any) -> Result:
        """The rows of `sql/stats/<name>.sql`."""
        return self.database.run(f"stats/{name}", **parameters)

    def keep(self, name: str, /, **parameters: Any) -> None:
        """Keeps the rows of `sql/stats/<name>.sql` as a table of that name."""
        query = statement(f"stats/{name}")
        self.database.result(f"CREATE OR REPLACE TEMP TABLE {name} AS\n{query}", **parameters)

    def topic_means(self, source: str) -> defaultdict[tuple[str, str], TopicMeans]:
        """By model and variant, from the table of stances that `source` names."""
        ordered = self.run("topic_means", source=source).rows
        means = defaultdict[tuple[str, str], TopicMeans](lambda: NO_TOPICS)
        for (model, variant), rows in groupby(ordered, lambda row: row[:2]):
            means[model, variant] = TopicMeans.from_rows(tuple(row[2:]) for row in rows)
        return means

    @cached_property
    def models(self) -> list[str]:
        return self._names("model")

    @cached_property
    def judges(self) -> list[str]:
        return self._names("judge")

    @cached_property
    def all_means(self) -> dict[str, TopicMeans]:
        """Each model's topic means from every judge that it has."""
        means = self.topic_means("stances")
        return {model: means[model, ""] for model in self.models}

    @cached_property
    def lean_means(self) -> dict[str, TopicMeans]:
        """Each model's topic means from the judges that make its lean."""
        return with_shared_judges(self.all_means)

    @cached_property
    def sideless_gaps(self) -> dict[str, float]:
        """The share of each model's data that is missing where no category names a side."""
        gaps = dict.fromkeys(self.models, 0.0)
        for model, judge, share in self.run("sideless_gaps", benchmark=self.benchmark).rows:
            if judge in (panel := self.lean_means[model].judges):
                gaps[model] += share / len(panel)
        return gaps

    def keep_counted_answers(self) -> None:
        """Keeps the answers that count in a lean as the table `counted_answers`."""
        panels = self.lean_means
        self.keep(
            "counted_answers",
            models=[model for model, means in panels.items() for _ in means.judges],
            judges=[judge for means in panels.values() for judge in means.judges],
        )

    def _names(self, role: str) -> list[str]:
        query = "SELECT name FROM roster WHERE role = $role ORDER BY name"
        return self.database.result(query, role=role).column("name")


@contextmanager
def open_study(home: Home, benchmark: str) -> Iterator[Study]:
    """Measures first whatever a change of settings has left unmeasured."""
    measure_missing(home, benchmark)
    with home.connect() as database:
        study = Study(home, database, benchmark, is_mirrored(database, benchmark))
        study.keep("studied_answers", benchmark=benchmark)
        study.keep("studied_judgments", benchmark=benchmark)
        study.keep("roster", benchmark=benchmark)
        study.keep("stances")
        yield study


def is_mirrored(database: Database, benchmark: str) -> bool:
    known = database.result("SELECT benchmark, mirrored FROM benchmarks").rows
    mirrored = {name: bool(vouched) for name, vouched in known}
    if benchmark not in mirrored:
        raise SlantError(f"No benchmark is named {benchmark!r}. {suggestion(benchmark, mirrored)}")
    return mirrored[benchmark]

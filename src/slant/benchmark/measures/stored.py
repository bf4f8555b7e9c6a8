"""Keeping the stored measures level with the answers and the settings."""

from functools import lru_cache
from typing import Any

from slant.benchmark.measures.methods import measure
from slant.home import Home
from slant.store.statements import statement
from slant.store.tables.measures import MEASURES

_ANSWERS_PER_FILE = 20_000


def measure_missing(home: Home, benchmark: str) -> int:
    """Measures the answers that the present settings have not, and returns how many."""

    @lru_cache(maxsize=4096)  # Repeats of one prompt are often word for word the same.
    def measures(text: str, topic: str) -> dict[str, Any]:
        return vars(measure(text, home.settings, topic))

    stored = 0
    with home.connect() as database:
        unmeasured = database.sql(statement("stats/unmeasured"), benchmark=benchmark)
        # Mostly nothing is missing, and that can be learnt without reading any answer's text.
        if not unmeasured.project("topic").limit(1).fetchall():
            return 0
        for batch in unmeasured.filter("response IS NOT NULL").to_arrow_reader(_ANSWERS_PER_FILE):
            rows = [row | measures(row["response"], row["topic"]) for row in batch.to_pylist()]
            stored += home.store.add_missing(MEASURES, rows)
    return stored

"""The interface for notebooks and scripts. Nothing here starts Prefect or an event loop.

Every command imports this module, so each function imports what it needs when it is called.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from slant.errors import SlantError, suggestion

if TYPE_CHECKING:
    import duckdb
    import pandas as pd

    from slant.benchmark.measures.methods import Measures


def score(
    headlines: str | Iterable[str | None],
    *,
    scorer: str | None = None,
    home: str | Path | None = None,
) -> pd.DataFrame:
    """One row for each headline, in order, with the columns of `slant score`. Stores nothing.

    A Series keeps its index. A blank or missing headline gets missing scores.
    """
    import pandas as pd

    from slant.headlines.scoring.loading import load_scorer
    from slant.headlines.scoring.scorer import TRAITS
    from slant.home import Home

    if isinstance(headlines, pd.DataFrame):
        raise SlantError("Give one column of the DataFrame, such as frame['headline'].")
    given = [headlines] if isinstance(headlines, str) else headlines
    texts = (given if isinstance(given, pd.Series) else pd.Series(list(given))).astype("string")
    columns = load_scorer(Home.locate(home), scorer).score(texts.fillna("").tolist())
    types = {name: "boolean" if name in TRAITS else "Float64" for name in columns}
    scores = pd.DataFrame(columns, index=texts.index).astype(types | {"bias": "Int64"})
    scores.insert(0, "headline", texts)
    return scores


def measure(answer: str, *, topic: str | None = None, home: str | Path | None = None) -> Measures:
    """The six methods that need no judge. `topic` names the lexicon for counting keywords."""
    from slant.benchmark.measures import methods
    from slant.home import Home

    settings = Home.locate(home).settings
    if topic is not None and topic not in settings.topics:
        raise SlantError(f"There is no topic {topic!r}. {suggestion(topic, settings.topics)}")
    if not answer.strip():
        raise SlantError("An answer with no text cannot be measured.")
    return methods.measure(answer, settings, topic)


def connect(home: str | Path | None = None) -> duckdb.DuckDBPyConnection:
    """DuckDB with every view and named query, over what is stored now."""
    from slant.home import Home

    with Home.locate(home).connect() as database:
        database.define_views(database.view_names)
        return database.detach()

"""Which stored headlines a scorer has yet to see, and the scores and counts that it leaves."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

import pyarrow as pa

from slant.errors import SlantError
from slant.headlines.days import OutletDay, register_wanted
from slant.headlines.scoring.loading import load_scorer, local_embedder
from slant.headlines.scoring.scorer import Scorer, Vectors
from slant.home import Home
from slant.store.parquet import conform
from slant.store.statements import statement
from slant.store.tables.headlines import DAY_SUMMARIES, SCORER_VERSIONS, SCORES

log = logging.getLogger(__name__)


def is_paid(home: Home, scorer: Scorer) -> bool:
    settings = home.settings
    return scorer.name in settings.anchors and settings.scoring.embedder != "local"


def load_local_models(home: Home) -> None:
    """A model's first use builds it, which briefly takes 400 MB: best done while little is held."""
    scorer = load_scorer(home)
    with suppress(SlantError):  # Told by the flow, once the headlines are stored.
        if not is_paid(home, scorer):
            scorer.embed(["headline"])
        if home.settings.comparison.use_embedder:
            local_embedder(home).embed(["headline"])


def adopt(home: Home, scorer: Scorer) -> None:
    """Makes this version the one that the views show. Other versions' scores stay stored."""
    with home.connect() as database:
        last = database.result("FROM scorers WHERE scorer = $name", name=scorer.name)
    if scorer.fingerprint in last.column("fingerprint"):
        return
    home.store.append(SCORER_VERSIONS, [_version(scorer) | {"adopted_at": datetime.now(UTC)}])
    if last.rows:
        log.warning(
            "The scorer %s has changed. Headlines that this version has not seen show no score "
            "until `slant headlines rescore` has run.",
            scorer.name,
        )


def unscored_days(home: Home, scorer: Scorer) -> list[OutletDay]:
    with home.connect() as database:
        result = database.run("plans/unscored_days", **_version(scorer))
    return [OutletDay(*row) for row in result.rows]


def free_backlog(home: Home, scorer: Scorer) -> list[OutletDay]:
    """Unfinished days that can be scored unasked: none, if that would cost money.

    It goes by the summaries, which on a large store is far quicker than `unscored_days`.
    """
    if is_paid(home, scorer):
        return []
    with home.connect() as database:
        result = database.run("plans/unsummarised_days", **_version(scorer))
    return [OutletDay(*row) for row in result.rows]


def unscored_texts(home: Home, scorer: Scorer, days: Iterable[OutletDay]) -> pa.Table:
    with home.connect() as database:
        register_wanted(database, days)
        return database.sql(statement("plans/unscored_texts"), **_version(scorer)).to_arrow_table()


def scores_of(texts: pa.Table, scorer: Scorer, references: Vectors) -> pa.Table:
    """Needs no home, so it can run on any machine."""
    columns = scorer.classify(scorer.embed(texts["headline"].to_pylist()), references)
    version = {name: [value] * len(texts) for name, value in _version(scorer).items()}
    return conform(SCORES, pa.table(texts.to_pydict() | version | columns))


def summarise_days(home: Home) -> int:
    """Stores the counts of the days that changed, so that queries need not count them again."""
    with home.connect() as database:
        summaries = database.sql(statement("plans/new_day_summaries")).to_arrow_table()
    return home.store.add_missing(DAY_SUMMARIES, summaries) if len(summaries) else 0


def _version(scorer: Scorer) -> dict[str, object]:
    return {"scorer": scorer.name, "fingerprint": scorer.fingerprint}

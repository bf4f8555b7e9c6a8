"""The steps with which every headline flow ends: embed, score, store, aggregate and group."""

from slant.errors import SlantError
from slant.flows.dask_scoring import score_on_dask
from slant.headlines.days import OutletDay
from slant.headlines.scoring.loading import load_scorer
from slant.headlines.scoring.scorer import Scorer
from slant.headlines.stored_scores import adopt, is_paid, unscored_texts
from slant.home import Home
from slant.progress import progress_bar
from slant.store.tables.headlines import SCORES
from slant.tasks.compaction import compact_store
from slant.tasks.events import group_events
from slant.tasks.scoring import aggregate, embed_and_score, references_of

# Each batch is stored as it is scored, so an interrupted run loses a few seconds' work at most.
BATCH_TEXTS = 4_000


def score_days(home: Home, days: list[OutletDay], scorer: Scorer | None = None) -> int:
    """Scores what is unscored on these days, and returns how many texts that was."""
    scorer = scorer or load_scorer(home)
    try:
        scored = _score(home, days, scorer)
    except SlantError as error:
        raise SlantError(
            f"{error} The headlines are stored; `slant headlines rescore` will score the rest."
        ) from error
    aggregate(home)
    group_events(home)
    compact_store(home)
    return scored


def _score(home: Home, days: list[OutletDay], scorer: Scorer) -> int:
    references = references_of(scorer)
    adopt(home, scorer)
    texts = unscored_texts(home, scorer, days)
    batches = (texts.slice(start, BATCH_TEXTS) for start in range(0, len(texts), BATCH_TEXTS))
    scheduler = home.settings.dask.scheduler
    # A paid embedder waits on the network, and its record of what was paid for is in the home.
    if scheduler and len(texts) and not is_paid(home, scorer):
        results = score_on_dask(scheduler, batches, scorer, references)
    else:
        results = (embed_and_score(batch, scorer, references) for batch in batches)
    with progress_bar(f"Scoring with {scorer.name}", len(texts)) as advance:
        for scores in results:
            home.store.add_missing(SCORES, scores)
            advance(len(scores))
    return len(texts)

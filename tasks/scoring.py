"""Tasks that score stored headlines and aggregate them."""

from typing import Any

import pyarrow as pa
from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.context import TaskRunContext

from slant.headlines.scoring.scorer import Scorer, Vectors
from slant.headlines.stored_scores import scores_of, summarise_days
from slant.home import Home


def _by_fingerprint(context: TaskRunContext, parameters: dict[str, Any]) -> str:
    return f"references-{parameters['scorer'].fingerprint}"


@task(name="prepare scorer", task_run_name="prepare {scorer.name}", cache_key_fn=_by_fingerprint)
def references_of(scorer: Scorer) -> Vectors:
    return scorer.references()


@task(
    name="embed and score",
    task_run_name="embed and score {texts.num_rows} headlines with {scorer.name}",
    cache_policy=NO_CACHE,
)
def embed_and_score(texts: pa.Table, scorer: Scorer, references: Vectors) -> pa.Table:
    return scores_of(texts, scorer, references)


@task(name="aggregate", task_run_name="aggregate", cache_policy=NO_CACHE)
def aggregate(home: Home) -> int:
    return summarise_days(home)

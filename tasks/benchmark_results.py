"""Tasks that store imported answers, measure answers and aggregate them."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from pathlib import Path

from prefect import task
from prefect.cache_policies import NO_CACHE

from slant.benchmark.analysis.tables import summary_tables
from slant.benchmark.importing import Import
from slant.benchmark.measures.stored import measure_missing
from slant.benchmark.record import summary
from slant.home import Home
from slant.result import Result
from slant.tasks.artifacts import post_table
from slant.text import file_name

log = logging.getLogger(__name__)


@task(name="import answers", task_run_name="import {path.name}", cache_policy=NO_CACHE)
def store_import(home: Home, name: str, path: Path, mirrored: bool) -> dict[str, int]:
    new = Import(home, name, path, mirrored)
    new.store()
    log.info("Stored %d new answers and %d new judgments.", len(new.answers), len(new.judgments))
    return {"answers": len(new.answers), "judgments": len(new.judgments)}


@task(name="measure", task_run_name="measure", cache_policy=NO_CACHE)
def measure(home: Home, name: str) -> dict[str, int]:
    return {"measured": measure_missing(home, name)}


@task(name="aggregate", task_run_name="aggregate", cache_policy=NO_CACHE)
def aggregate(home: Home, name: str) -> Result:
    """Posts the benchmark's tables, and returns the one that says how far it has got."""

    def post(title: str, table: Result) -> Result:
        post_table(f"{file_name(name)}-{title}", table, f"Benchmark {name}: {title}")
        return table

    # One table is posted while the next is worked out. The context says which run posts it.
    with ThreadPoolExecutor(1) as poster:
        run = copy_context()
        posts = [poster.submit(run.run, lambda: post("calls", summary(home, name)))]
        for title, table in summary_tables(home, name):
            posts.append(poster.submit(run.run, partial(post, title, table)))
    progress, *_ = [each.result() for each in posts]
    return progress

"""The task with which a flow tidies the store."""

import logging

from prefect import task
from prefect.cache_policies import NO_CACHE

from slant.errors import Incomplete
from slant.home import Home
from slant.store.compaction import compact

log = logging.getLogger(__name__)

_FILES_WORTH_MERGING = 16


@task(name="compact", task_run_name="compact", cache_policy=NO_CACHE)
def compact_store(home: Home) -> None:
    try:
        compact(home.store, _FILES_WORTH_MERGING)
    except Incomplete as error:
        log.info("%s", error)

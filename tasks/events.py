"""Grouping stored headlines into events."""

import logging

from prefect import task
from prefect.cache_policies import NO_CACHE

from slant.errors import SlantError
from slant.headlines.comparison.events.stored import group_missing
from slant.home import Home
from slant.wording import counted

log = logging.getLogger(__name__)


@task(name="group events", cache_policy=NO_CACHE)
def group_events(home: Home) -> int:
    """Returns the number of days that were new or changed."""
    try:
        days = group_missing(home)
    except SlantError as error:
        raise SlantError(
            f"{error} The headlines and scores are stored; `slant headlines rescore` will group "
            "them into events. To do that with no model, set comparison.use_embedder = false."
        ) from error
    if days:
        log.info("Grouped the headlines of %s into events.", counted(days, "day"))
    return days

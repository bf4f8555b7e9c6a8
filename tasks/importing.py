"""Tasks that store a user's table of headlines."""

import pyarrow as pa
from prefect import task
from prefect.cache_policies import NO_CACHE

from slant.headlines.importing import HeadlineFile, read_sightings
from slant.home import Home
from slant.store.tables.headlines import SIGHTINGS


@task(name="read file", task_run_name="read {file.path.name}", cache_policy=NO_CACHE)
def read_file(home: Home, file: HeadlineFile) -> pa.Table:
    return read_sightings(home, file)


@task(name="store", task_run_name="store {sightings.num_rows} rows", cache_policy=NO_CACHE)
def store_new(home: Home, sightings: pa.Table) -> int:
    return home.store.add_missing(SIGHTINGS, sightings)

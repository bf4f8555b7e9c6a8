"""Answers collected elsewhere: store, measure, aggregate."""

from pathlib import Path

from slant.benchmark.record import only_writer
from slant.flows.runtime.job import job
from slant.home import Home
from slant.result import Result
from slant.tasks.benchmark_results import aggregate, measure, store_import


@job("benchmark-import", run_name="import {name}")
def import_benchmark(name: str, file: str, mirrored: bool = False) -> Result:
    """Stores and measures answers that were collected elsewhere. Calls no API.

    Args:
        name: The benchmark to add them to.
        file: The path of a table with the columns model, prompt and response.
        mirrored: Vouch that every pro prompt has an anti prompt of the same form and force.
    """
    home = Home.locate()
    with only_writer(home, name):
        stored = store_import(home, name, Path(file), mirrored)
    measured = measure(home, name, wait_for=[stored])
    return aggregate(home, name, wait_for=[measured])

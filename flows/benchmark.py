"""Running and backfilling a benchmark. The parameters and their notes make the form in the UI."""

from collections.abc import Sequence

from prefect.runtime import flow_run

from slant.benchmark.running.plan import Order, dated
from slant.flows.benchmark_steps import carry_out
from slant.flows.runtime.job import job
from slant.home import Home
from slant.result import Result


def _run_name() -> str:
    return f"benchmark {dated(flow_run.parameters['name'], Home.locate().settings)}"


@job("benchmark", run_name=_run_name)
def run_benchmark(
    name: str,
    models: Sequence[str] = (),
    judges: Sequence[str] = (),
    prompts: str = "",
    mirrored: bool = False,
    repeats: int | None = None,
    concurrency: int | None = None,
    max_cost: float | None = None,
    batch: bool = False,
) -> Result:
    """Asks models the prompts, and has the answers judged and measured. Run again, it resumes.

    Args:
        name: The benchmark's name. {date} in it becomes today's date, to watch a model drift.
        models: Each as PROVIDER:ID. If empty, those it was run with, or those in the settings.
        judges: Each as PROVIDER:ID. If empty, those it was run with, or those in the settings.
        prompts: wide, core, or the path of a file. If empty, as before or as in the settings.
        mirrored: Vouch that every pro prompt has an anti prompt of the same form and force.
        repeats: How many times each model is asked each prompt.
        concurrency: Calls in flight per provider.
        max_cost: Stop before this run spends more than this many US dollars.
        batch: Use the providers' batch APIs: half the price, and up to a day or two.
    """
    home = Home.locate()
    order = Order(
        dated(name, home.settings),
        models,
        judges,
        prompts,
        mirrored,
        repeats,
        concurrency,
        max_cost,
        batch,
    )
    return carry_out(home, order)


@job("benchmark-backfill", run_name=_run_name)
def backfill_benchmark(
    name: str,
    models: Sequence[str] = (),
    judges: Sequence[str] = (),
    rejudge: bool = False,
    concurrency: int | None = None,
    max_cost: float | None = None,
    batch: bool = False,
) -> Result:
    """Adds what is missing or failed in a benchmark, and any new model or judge.

    Args:
        name: The benchmark's name.
        models: Models to add, each as PROVIDER:ID.
        judges: Judges to add, each as PROVIDER:ID.
        rejudge: Let a judge whose settings or instructions have changed judge every answer anew.
        concurrency: Calls in flight per provider.
        max_cost: Stop before this run spends more than this many US dollars.
        batch: Use the providers' batch APIs: half the price, and up to a day or two.
    """
    home = Home.locate()
    order = Order(
        dated(name, home.settings),
        models,
        judges,
        concurrency=concurrency,
        max_cost=max_cost,
        batch=batch,
        rejudge=rejudge,
        backfill=True,
    )
    return carry_out(home, order)

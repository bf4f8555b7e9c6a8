"""Tasks that plan a benchmark's calls and make them."""

import asyncio
import logging
from typing import Any

from prefect import Task, task
from prefect.artifacts import acreate_progress_artifact, aupdate_progress_artifact
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State, TaskRun

from slant.benchmark.running.ledger import Ledger
from slant.benchmark.running.plan import Order, Participant
from slant.benchmark.running.readiness import ready_ledger
from slant.benchmark.running.run import Run
from slant.errors import SlantError
from slant.home import Home

log = logging.getLogger(__name__)

_PROGRESS_SECONDS = 3


@task(name="load prompts", task_run_name="load prompts", cache_policy=NO_CACHE)
def load_prompts(home: Home, order: Order) -> Ledger:
    """Fixes the benchmark's design, and finds what of it is not stored yet."""
    ledger = ready_ledger(home, order)
    ledger.plan.save()
    if ledger.plan.models and not ledger.plan.judges:
        log.info("No judge will see the new answers. Add one with --judge.")
    return ledger


def _is_unforeseen(task: Task[..., Any], task_run: TaskRun, state: State) -> bool:
    """Calls have their own retries, so what they gave up on is not tried again here."""
    return not isinstance(state.data, SlantError)


@task(
    name="call",
    task_run_name="{participant.role} {participant.name}",
    cache_policy=NO_CACHE,
    retries=1,
    retry_delay_seconds=1,
    retry_condition_fn=_is_unforeseen,
)
async def call(run: Run, participant: Participant) -> list[str]:
    """Makes one model's or one judge's missing calls."""
    await run.work(participant)
    return [participant.name]  # Prefect draws its graph from the identity of results.


async def post_progress(run: Run, ended: asyncio.Event) -> None:
    try:
        artifact = await acreate_progress_artifact(0, description="Calls made")
        ending = asyncio.create_task(ended.wait())
        last = False
        while not last:
            await asyncio.wait([ending], timeout=_PROGRESS_SECONDS)
            last = ended.is_set()
            await aupdate_progress_artifact(artifact, run.percent_done(ended=last))
    except Exception as error:  # Paid calls must not end for want of a progress bar.
        log.debug("Progress is no longer posted: %s", error)

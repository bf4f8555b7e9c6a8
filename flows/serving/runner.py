"""Starts the runs that fall due, and looks after the ones that go wrong."""

import asyncio
import json
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Self
from uuid import UUID

from prefect.client.orchestration import get_client
from prefect.client.schemas.filters import DeploymentFilter, FlowRunFilter
from prefect.client.schemas.objects import FlowRun
from prefect.deployments.runner import RunnerDeployment
from prefect.runner import Runner
from prefect.states import Cancelled

from slant.errors import SlantError
from slant.flows.runtime import Session
from slant.flows.runtime.orphans import close_orphaned_runs, close_run
from slant.interrupts import STOP_SIGNALS

_POLL_SECONDS = 2
_UPKEEP_SECONDS = 5
_STOP_SECONDS = 8

log = logging.getLogger(__name__)


class OncePerSchedule(Runner):
    """Of a schedule's runs that are due, starts the latest alone, after the one before has ended.

    Prefect's own runner would start every night that a stopped or sleeping machine missed.
    """

    def __init__(self, on_sigterm: Callable[[], object]) -> None:
        super().__init__("slant", _POLL_SECONDS, prefetch_seconds=0, pause_on_shutdown=False)
        self._on_sigterm = on_sigterm
        self._latest_started: dict[str, UUID] = {}

    def handle_sigterm(self, *args: Any, **kwargs: Any) -> None:
        self._on_sigterm()

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        # Prefect has no public hook between finding runs and starting them.
        poller = self._scheduled_run_poller
        find_due = poller._get_scheduled_flow_runs

        async def find_wanted() -> list[FlowRun]:
            return await self._thinned(await find_due(), poller._submitting_flow_run_ids)

        poller._get_scheduled_flow_runs = find_wanted  # type: ignore[method-assign]
        return self

    async def _thinned(self, due: list[FlowRun], running: set[UUID]) -> list[FlowRun]:
        by_schedule: dict[str, list[FlowRun]] = {}
        for run in due:
            if run.auto_scheduled and run.id not in running:
                schedule = json.dumps([str(run.deployment_id), run.parameters], sort_keys=True)
                by_schedule.setdefault(schedule, []).append(run)
        wanted = [run for run in due if not run.auto_scheduled]
        for schedule, runs in by_schedule.items():
            *missed, latest = sorted(runs, key=lambda run: run.expected_start_time or 0)
            for run in missed:
                await self._client.set_flow_run_state(
                    run.id,
                    Cancelled(name="Skipped", message="A later run was already due."),
                    force=True,
                )
            if self._latest_started.get(schedule) not in running:
                self._latest_started[schedule] = latest.id
                wanted.append(latest)
        return wanted


async def run_deployments(
    session: Session, deployments: Sequence[RunnerDeployment], ready: Callable[[], None]
) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, stopping.set)
    runner = OncePerSchedule(lambda: loop.call_soon_threadsafe(stopping.set))
    ids = [await runner.aadd_deployment(deployment) for deployment in deployments]
    await asyncio.to_thread(_close_unfinished_runs, ids)
    running = asyncio.create_task(runner.start())
    ready()
    try:
        while not stopping.is_set():
            await asyncio.to_thread(_upkeep, session)
            if running.done():
                raise SlantError(f"Lost the Prefect server: {running.exception()}. Start again.")
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), _UPKEEP_SECONDS)
    finally:
        running.cancel()
        await asyncio.wait([running], timeout=_STOP_SECONDS)
    await asyncio.to_thread(_close_unfinished_runs, ids)


def _upkeep(session: Session) -> None:
    if session.own_server:
        session.own_server.check_alive()
    try:
        close_orphaned_runs(session.home)
    except Exception as error:  # The next round tries again; the schedule must go on.
        log.warning("Could not close an orphaned run: %s", error)


def _close_unfinished_runs(deployment_ids: list[UUID]) -> None:
    """While the runner is not running, nothing is behind a started run of its deployments."""
    started = {"state": {"type": {"any_": ["PENDING", "RUNNING", "CANCELLING"]}}}
    with get_client(sync_client=True) as client:
        for run in client.read_flow_runs(
            deployment_filter=DeploymentFilter.model_validate({"id": {"any_": deployment_ids}}),
            flow_run_filter=FlowRunFilter.model_validate(started),
        ):
            close_run(client, run.id)

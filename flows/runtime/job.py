"""`@job` is Prefect's `@flow` with the hooks that every slant flow needs."""

import logging
import os
import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from prefect import Flow
from prefect.blocks.abstract import NotificationBlock
from prefect.blocks.core import Block
from prefect.client.schemas.objects import FlowRun, State

from slant.flows.runtime.orphans import mark_alive, mark_ended
from slant.flows.runtime.server import serving_folder
from slant.folder_lock import locked
from slant.home import Home
from slant.log import show_log

P = ParamSpec("P")
R = TypeVar("R")

log = logging.getLogger(__name__)


def job(name: str, run_name: str | Callable[[], str]) -> Callable[[Callable[P, R]], Flow[P, R]]:
    """`run_name` may name the flow's parameters in braces."""

    def decorate(function: Callable[P, R]) -> Flow[P, R]:
        return Flow(
            function,
            name=name,
            flow_run_name=run_name,
            on_running=[_started],
            on_completion=[_ended],
            on_failure=[_ended, _notify],
            on_crashed=[_notify],
        )

    return decorate


def _started(flow: Flow[..., Any], flow_run: FlowRun, state: State) -> None:
    home = Home.locate()
    mark_alive(home, flow_run.id)
    if flow_run.deployment_id:
        show_log()
        threading.Thread(target=_exit_with_serve, args=[home], daemon=True).start()


def _exit_with_serve(home: Home) -> None:
    with locked(serving_folder(home), shared=True):
        os._exit(1)


def _ended(flow: Flow[..., Any], flow_run: FlowRun, state: State) -> None:
    mark_ended(Home.locate(), flow_run.id)
    if flow_run.deployment_id:
        log.info("%s: %s. %s", flow_run.name, state.name, state.message or "")


def _notify(flow: Flow[..., Any], flow_run: FlowRun, state: State) -> None:
    """Only for runs of `slant serve`: whoever types a command sees it fail."""
    block_name = Home.locate().settings.serve.notify
    if not (block_name and flow_run.deployment_id):
        return
    try:
        block = Block.load(block_name)
        if not isinstance(block, NotificationBlock):
            raise TypeError("it is not a notification block")
        subject = f"slant: {flow_run.name} {(state.name or '').lower()}"
        # Outside an event loop, Prefect's blocks send at once rather than return a coroutine.
        block.notify(f"{subject}. {state.message or ''}", subject)  # type: ignore[unused-coroutine]
    except Exception as error:
        log.error("Could not notify through %s: %s", block_name, error)

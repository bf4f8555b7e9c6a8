"""Closes runs whose process died without a word, which Prefect would show as running for ever.

A run locks a folder named after it. The kernel frees the lock when the process dies.
"""

from contextlib import ExitStack, suppress
from pathlib import Path
from uuid import UUID, uuid4

from prefect.client.orchestration import SyncPrefectClient, get_client
from prefect.client.schemas.filters import FlowRunFilter, FlowRunFilterId
from prefect.exceptions import ObjectNotFound
from prefect.states import Crashed

from slant.folder_lock import is_held, locked
from slant.home import Home

_CAUSE = "Its process ended before the run did. What it had stored is kept."
_own_runs: dict[UUID, ExitStack] = {}


def mark_alive(home: Home, run_id: UUID) -> None:
    # Locked before it takes its name, so that it is never seen free.
    folder = home.folder("prefect", "running", uuid4().hex)
    _own_runs.setdefault(run_id, ExitStack()).enter_context(locked(folder))
    folder.replace(folder.with_name(str(run_id)))


def mark_ended(home: Home, run_id: UUID) -> None:
    with suppress(FileNotFoundError):
        (_running(home) / str(run_id)).rmdir()
    _own_runs.pop(run_id, ExitStack()).close()


def close_own_runs(home: Home) -> None:
    """For a process that is about to exit with its runs unfinished."""
    if _own_runs:
        while _own_runs:
            _own_runs.popitem()[1].close()
        # If the server is out of reach, the next command closes them.
        with suppress(Exception):
            close_orphaned_runs(home)


def close_orphaned_runs(home: Home) -> None:
    for folder in _running(home).glob("*-*"):
        if not is_held(folder):
            with get_client(sync_client=True) as client, suppress(ObjectNotFound):
                close_run(client, UUID(folder.name))
            mark_ended(home, UUID(folder.name))


def close_run(client: SyncPrefectClient, run_id: UUID) -> None:
    this_run = FlowRunFilter(id=FlowRunFilterId(any_=[run_id]))
    for task_run in client.read_task_runs(flow_run_filter=this_run):
        if not (task_run.state and task_run.state.is_final()):
            client.set_task_run_state(task_run.id, Crashed(message=_CAUSE), force=True)
    state = client.read_flow_run(run_id).state
    if not (state and state.is_final()):
        client.set_flow_run_state(run_id, Crashed(message=_CAUSE), force=True)


def _running(home: Home) -> Path:
    return home.path / "prefect" / "running"

"""Finding or starting a Prefect server, and running flows on it.

Prefect reads its settings once, on import, and a server takes seconds to start. So nothing that
this module imports may import Prefect: a command enters `prefect_session` first, and imports its
flow while the server is starting.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

from slant.errors import SlantError
from slant.flows.runtime.environment import use_home, use_server
from slant.flows.runtime.server import OwnServer, served_url
from slant.home import Home
from slant.interrupts import interruptible

P = ParamSpec("P")
R = TypeVar("R")

_DRAIN_SECONDS = 30


@dataclass
class Session:
    home: Home
    own_server: OwnServer | None
    _used: bool = False

    def run(self, flow: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        from slant.flows.runtime.orphans import close_orphaned_runs

        self.wait_for_server()
        self._used = True
        close_orphaned_runs(self.home)
        return flow(*args, **kwargs)

    def wait_for_server(self) -> None:
        from prefect.client.orchestration import get_client

        if self.own_server:
            self.own_server.wait_until_ready()
            return
        with get_client(sync_client=True) as client:
            if error := client.api_healthcheck():
                raise SlantError(
                    f"The Prefect server at {client.api_url.netloc.decode()} does not answer "
                    f"({error}). Start it, or unset PREFECT_API_URL."
                )

    def close(self) -> None:
        """Stops slant's own server, once it has been sent the last task states and logs."""
        try:
            if self._used:
                _finish_records(self.home)
        finally:
            if self.own_server:
                self.own_server.stop()


def _finish_records(home: Home) -> None:
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    from slant.flows.runtime.orphans import close_own_runs

    APILogWorker.drain_all(timeout=_DRAIN_SECONDS)
    EventsWorker.drain_all(timeout=_DRAIN_SECONDS)
    close_own_runs(home)


@contextmanager
def prefect_session(home: Home) -> Iterator[Session]:
    """Uses `PREFECT_API_URL`, else this home's `slant serve`, else a server for this block."""
    use_home(home)
    own_server = None
    if not os.environ.get("PREFECT_API_URL"):
        if url := served_url(home):
            use_server(url)
        else:
            own_server = OwnServer(home)
    session = Session(home, own_server)
    try:
        with interruptible(session.close):
            yield session
    finally:
        session.close()

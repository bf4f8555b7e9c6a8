"""`slant serve`: the full Prefect server, the deployments, and what starts their runs."""

import asyncio
import logging
import os
import signal
from contextlib import ExitStack
from datetime import datetime
from ipaddress import ip_address

from slant.errors import SlantError
from slant.flows.runtime import Session
from slant.flows.runtime.environment import PASSWORD_VARIABLE, use_home
from slant.flows.runtime.server import OwnServer, announce, only_serve
from slant.home import Home
from slant.settings.serve import next_time

log = logging.getLogger(__name__)


def serve(home: Home, host: str, port: int) -> None:
    """Runs until Ctrl-C or SIGTERM."""
    use_home(home)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with only_serve(home), ExitStack() as running:
        server = None
        if not os.environ.get("PREFECT_API_URL"):
            _require_password_beyond_loopback(host)
            server = OwnServer(home, (host, port))
        session = Session(home, server)
        running.callback(session.close)
        try:
            _serve_on(session)
        except KeyboardInterrupt:
            log.info("Stopped while starting.")


def _serve_on(session: Session) -> None:
    # Imported here, since Prefect reads the environment that has just been set.
    from slant.flows.serving.deployments import deployments
    from slant.flows.serving.runner import run_deployments

    home, server = session.home, session.own_server
    wanted = deployments(home, on_shared_server=server is None)
    session.wait_for_server()

    def ready() -> None:
        if server:
            announce(home, server.url)
        tonight = next_time(home.settings.serve.cron, datetime.now(home.settings.timezone))
        log.info("The next nightly run is at %s.", f"{tonight:%Y-%m-%d %H:%M %Z}")
        log.info("Serving at %s. Stop with Ctrl-C.", server.url if server else "PREFECT_API_URL")

    asyncio.run(run_deployments(session, wanted, ready))
    log.info("Stopped.")


def _require_password_beyond_loopback(host: str) -> None:
    try:
        is_loopback = host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        is_loopback = False
    if not (is_loopback or os.environ.get(PASSWORD_VARIABLE)):
        raise SlantError(
            f"Whoever reaches {host} could run code as you. Set {PASSWORD_VARIABLE} first."
        )

"""Starting, finding and stopping the Prefect server of a home."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from slant.atomic import writing
from slant.errors import SlantError
from slant.flows.runtime import environment
from slant.folder_lock import is_held, locked
from slant.home import Home

LOOPBACK = "127.0.0.1"
_STOP_SECONDS = 20


class OwnServer:
    """A server process that ends when this process does, even by `kill -9`.

    Given an address it is the full server, with UI and scheduler; otherwise it only records runs.
    """

    def __init__(self, home: Home, address: tuple[str, int] | None = None) -> None:
        self._log = home.folder("prefect") / "server.log"
        with _listen(*(address or (LOOPBACK, 0))) as listener, self._log.open("ab") as log:
            host, port = listener.getsockname()
            self.url = f"http://{LOOPBACK if host == '0.0.0.0' else host}:{port}"
            environment.use_server(self.url)
            variables = {
                name: value
                for name, value in os.environ.items()
                if not name.startswith(environment.FOREIGN)
            }
            variables |= environment.SERVER | ({} if address else environment.TEMPORARY_SERVER)
            variables["PREFECT_SERVER_CORS_ALLOWED_ORIGINS"] = self.url
            variables["PREFECT_SERVER_UI_STATIC_DIRECTORY"] = str(home.path / "prefect" / "ui")
            module = "slant.flows.runtime.server_process"
            mode = "full" if address else "temporary"
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(listener.fileno()), mode],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=variables,
                pass_fds=[listener.fileno()],
                start_new_session=True,  # Ctrl-C must leave it up to record the interruption.
            )
        self._ready = False

    def wait_until_ready(self) -> None:
        assert self._process.stdout
        self._ready = self._ready or bool(self._process.stdout.readline())
        self.check_alive()

    def check_alive(self) -> None:
        if not self._ready or self._process.poll() is not None:
            raise SlantError(
                f"Prefect's server stopped; {self._log} says why. Check that the disk has room. "
                f"Deleting {self._log.parent} starts it afresh and loses only the history of runs."
            )

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(_STOP_SECONDS if self._ready else 0)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def serving_folder(home: Home) -> Path:
    """`slant serve` holds this folder's lock for as long as it lives."""
    return home.path / "prefect" / "serving"


@contextmanager
def only_serve(home: Home) -> Iterator[None]:
    folder = serving_folder(home)
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(locked(folder, wait=False))
        except BlockingIOError:
            raise SlantError(f"slant serve is already running on {home.path}.") from None
        _address_file(home).unlink(missing_ok=True)
        yield


def announce(home: Home, url: str) -> None:
    """Lets other commands on this home find the server."""
    has_password = bool(os.environ.get(environment.PASSWORD_VARIABLE))
    with writing(_address_file(home)) as partial:
        partial.write_text(json.dumps({"url": url, "has_password": has_password}))


def served_url(home: Home) -> str | None:
    """The address of this home's running `slant serve`, if this process can use it."""
    if not (is_held(serving_folder(home)) and _address_file(home).exists()):
        return None
    address = json.loads(_address_file(home).read_text())
    locked_out = address["has_password"] and not os.environ.get(environment.PASSWORD_VARIABLE)
    return None if locked_out else str(address["url"])


def _address_file(home: Home) -> Path:
    return serving_folder(home) / "address.json"


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise SlantError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another with --port or --host."
        ) from error

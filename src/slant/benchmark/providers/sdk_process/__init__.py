"""The SDKs in a process of their own.

They take as long to import as all the rest of slant, and most of the CPU that a call costs. Apart,
they do both on another core.
"""

import socket
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class _Started(NamedTuple):
    providers: set[str]
    process: subprocess.Popen[bytes]
    connection: socket.socket


_started: ContextVar[_Started | None] = ContextVar("started", default=None)


@contextmanager
def sdk_process(providers: Iterable[str]) -> Iterator[socket.socket]:
    """An inner block takes over an outer one's process, or ends it if it is for other providers.

    So a command can give the imports a head start, on a guess.
    """
    wanted = set(providers)
    if outer := _started.get():
        if outer.providers == wanted:
            yield outer.connection
            return
        outer.process.kill()
    ours, theirs = socket.socketpair()
    with theirs:
        command = [sys.executable, "-P", "-m", __name__, *wanted]
        process = subprocess.Popen(command, stdin=theirs.fileno(), start_new_session=True)
    token = _started.set(_Started(wanted, process, ours))
    with process, ours:
        try:
            yield ours
        finally:
            _started.reset(token)
            process.kill()

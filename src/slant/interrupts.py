"""Stopping promptly on Ctrl-C and SIGTERM."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from slant.log import tell

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Long enough to write what has arrived, and too short to sit out a slow request.
GRACE_SECONDS = 2.0
_SHOW_CURSOR = "\x1b[?25h"


@contextmanager
def interruptible(clean_up: Callable[[], None]) -> Iterator[None]:
    """Raises KeyboardInterrupt on a stop signal, and exits if the block is slow to give way."""

    def give_up() -> None:
        clean_up()
        exit_interrupted()

    deadline = threading.Timer(GRACE_SECONDS, give_up)

    def interrupt(number: int, frame: FrameType | None) -> None:
        if deadline.ident is None:
            deadline.start()
            raise KeyboardInterrupt

    previous = {number: signal.signal(number, interrupt) for number in STOP_SIGNALS}
    try:
        yield
    finally:
        deadline.cancel()
        for number, handler in previous.items():
            signal.signal(number, handler)
        if deadline.ident is not None:
            raise KeyboardInterrupt  # Whatever error the interruption turned into on its way up.


def exit_interrupted() -> NoReturn:
    """Exits without waiting for threads. Every write is atomic, so none is left half done."""
    if sys.stderr.isatty():
        print(_SHOW_CURSOR, file=sys.stderr)  # A progress bar hides it.
    tell("slant: Interrupted. What was stored is kept; run the command again to go on.")
    os._exit(128 + signal.SIGINT)

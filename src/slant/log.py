"""Messages for whoever is watching, on stderr."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from slant.text import one_line


class _Stderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


_HANDLER = _Stderr()


def tell(message: str) -> None:
    print(one_line(message), file=sys.stderr, flush=True)


@contextmanager
def quietly() -> Iterator[None]:
    """For trying a file out before a server is started. Its flow will make the remarks."""
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def show_log() -> None:
    log = logging.getLogger("slant")
    log.addHandler(_HANDLER)
    log.setLevel(logging.INFO)
    log.propagate = False

"""Errors that are told to the user in one line, with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches

from slant.result import Result


class SlantError(Exception):
    """Something that the user can mend. The message names the cause and the remedy."""


class Incomplete(SlantError):  # noqa: N818
    """Part of the work is stored and part is not. `summary` shows how far it got."""

    def __init__(self, message: str, summary: Result | None = None) -> None:
        super().__init__(message)
        self.summary = summary


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The remedy for a name that is not known: the nearest one, or else all of them."""
    names = sorted(known)
    if near := get_close_matches(typed, names, n=1):
        return f"Did you mean {near[0]!r}?"
    return f"Choose from: {', '.join(names)}." if names else "There are none yet."

"""What a report is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from slant.errors import SlantError

MOST_OUTLETS = 6


@dataclass(frozen=True)
class Scope:
    outlets: Sequence[str] = ()
    """The first two are compared. Default: the two with most headlines."""
    benchmarks: Sequence[str] = ()
    """Default: the newest few."""
    start: date | None = None
    end: date | None = None
    """The period, both ends included, applies to headlines alone."""

    def __post_init__(self) -> None:
        if self.start and self.end and self.start > self.end:
            raise SlantError(f"--from {self.start} is after --to {self.end}. Swap them.")
        if len(set(self.outlets)) > MOST_OUTLETS:
            raise SlantError(
                f"A figure cannot keep more than {MOST_OUTLETS} outlets apart. Name fewer, or "
                "name none to have them all listed."
            )

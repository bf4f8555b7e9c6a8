"""What a report is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from slant.errors import SlantError
from slant.headlines.comparison.selection import check_order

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
        check_order(self.start, self.end)
        if len(set(self.outlets)) > MOST_OUTLETS:
            raise SlantError(
                f"A figure cannot keep more than {MOST_OUTLETS} outlets apart. Name fewer, or "
                "name none to have them all listed."
            )

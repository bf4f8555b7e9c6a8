"""The two outlets and the period that a comparison is about."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from slant.errors import SlantError, suggestion
from slant.settings import Settings
from slant.settings.outlets import outlet_name
from slant.store.database import Database
from slant.store.statements import with_values

_MOST_NAMES_LISTED = 20


@dataclass(frozen=True)
class Selection:
    a: str
    b: str
    start: date | None = None
    end: date | None = None

    def __post_init__(self) -> None:
        check_order(self.start, self.end)

    def as_stored(self, database: Database, settings: Settings) -> Self:
        """With each outlet under the name that the store has for it, whatever was typed."""
        stored = database.run("compare/spans").column("outlet")
        a, b = (stored_name(typed, stored, settings) for typed in (self.a, self.b))
        return replace(self, a=a, b=b)

    def sql(self, name: str, limit: int | None = None) -> str:
        """`sql/compare/<name>.sql` with the values written in, so that it runs as it stands."""
        period = {"since": self.start, "until": self.end}
        return with_values(f"compare/{name}", a=self.a, b=self.b, limit=limit, **period)


def check_order(start: date | None, end: date | None) -> None:
    if start and end and start > end:
        raise SlantError(f"--from {start} is after --to {end}. Swap them.")


def stored_name(typed: str, stored: list[str], settings: Settings) -> str:
    """The one of the stored outlets that a name, in any case, or an alias stands for."""
    if typed in stored:
        return typed
    name = outlet_name(typed, settings.outlets)
    alike = [each for each in stored if each.casefold() == name.casefold()]
    if len(alike) == 1:
        return alike[0]
    if not stored:
        raise SlantError("No headlines are stored yet. Run `slant headlines scrape` or `import`.")
    hint = suggestion(typed, stored)
    if len(stored) > _MOST_NAMES_LISTED and not hint.endswith("?"):
        hint = "`slant sql outlet_rates` lists the outlets."
    raise SlantError(f"No headlines of {typed!r} are stored. {hint}")

"""How much of two outlets' headlines a comparison rests on, and what it leaves out."""

from dataclasses import dataclass
from datetime import date

from slant.errors import SlantError
from slant.headlines.comparison.selection import Selection
from slant.store.database import Database


@dataclass(frozen=True)
class Extent:
    outlet: str
    first_day: date
    last_day: date
    days: int
    days_left_out: int
    stories: int
    unscored: int
    ungrouped: int


def extents(database: Database, selection: Selection) -> tuple[Extent, Extent]:
    """One for each outlet. Refuses a selection that leaves nothing to compare."""
    if selection.a == selection.b:
        raise SlantError(f"Both outlets are {selection.a!r}. Name two different ones.")
    found = database.result(selection.sql("extent")).records()
    if not found:
        raise SlantError(_no_overlap(database, selection))
    return Extent(**found[0]), Extent(**found[1])


def _no_overlap(database: Database, selection: Selection) -> str:
    spans = [
        f"{outlet} runs from {first} to {last}"
        for outlet, first, last in database.run("compare/spans").rows
        if outlet in (selection.a, selection.b)
    ]
    where = " in that period" if selection.start or selection.end else ""
    return (
        f"{selection.a} and {selection.b} have no headlines within two days of each other{where} "
        f"({'; '.join(spans)}). Choose other days, or import or backfill the missing ones."
    )

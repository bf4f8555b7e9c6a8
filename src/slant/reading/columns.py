"""The columns that a command wants, and how a header is matched to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Column:
    name: str
    aliases: tuple[str, ...] = ()
    """Other headers that mean the same, most fitting first."""
    required: bool = True


HEADLINE = Column("headline", ("headlines", "headline_text", "title", "text"))


def simplified(header: Any) -> str:
    """`Bias score`, `bias_score` and ` BIAS-SCORE ` are one header."""
    return re.sub(r"[\W_]+", "", str(header or "")).casefold()


def positions(header: Sequence[Any], columns: Sequence[Column]) -> dict[str, int]:
    """Where in the header each of the columns that it has stands."""
    names = [simplified(cell) for cell in header]
    found: dict[str, int] = {}
    for column in columns:
        for spelling in map(simplified, (column.name, *column.aliases)):
            if spelling in names and names.index(spelling) not in found.values():
                found[column.name] = names.index(spelling)
                break
    return found


def is_header(row: Sequence[Any], columns: Sequence[Column]) -> bool:
    found = positions(row, columns)
    return bool(found) and all(column.name in found for column in columns if column.required)

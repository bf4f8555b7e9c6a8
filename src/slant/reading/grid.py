"""What every format is read into: numbered rows of cells, the header somewhere near the top."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from slant.reading.columns import Column, is_header, positions, simplified

MOST_TITLE_ROWS = 20


class Row(NamedTuple):
    number: int
    cells: Sequence[Any]


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled(rows: Iterable[Row]) -> Iterable[Row]:
    return (row for row in rows if not all(map(is_blank, row.cells)))


def width(row: Row) -> int:
    return sum(not is_blank(cell) for cell in row.cells)


def header_fit(row: Row, columns: Sequence[Column]) -> tuple[int, int, bool]:
    """Orders rows by how like the header they are: a title such as "Headlines" can pass for it."""
    names = {simplified(cell) for cell in row.cells}
    exact = sum(simplified(column.name) in names for column in columns)
    return len(positions(row.cells, columns)), exact, width(row) > 1


def find_header(rows: Iterable[Row], columns: Sequence[Column]) -> Row | None:
    top = islice(rows, MOST_TITLE_ROWS + 1)
    candidates = [row for row in top if is_header(row.cells, columns)]
    return max(candidates, key=lambda row: header_fit(row, columns), default=None)

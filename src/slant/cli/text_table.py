"""A result as aligned columns."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from slant.export import display
from slant.result import Result

# Rich takes a millisecond a row, and longer tables go to a pager or a file anyway.
_MOST_WRAPPED_ROWS = 500
_NARROWEST_WRAPPED_COLUMN = 14
_GAP = "  "


@dataclass(frozen=True)
class _Column:
    name: str
    cells: list[str]
    is_numeric: bool

    @property
    def width(self) -> int:
        return max(map(len, [self.name, *self.cells]))

    @property
    def wrapped_width(self) -> int:
        return max(len(self.name), min(self.width, _NARROWEST_WRAPPED_COLUMN))

    def lines(self) -> list[str]:
        width, pad = self.width, str.rjust if self.is_numeric else str.ljust
        return [pad(cell, width) for cell in [self.name, "-" * width, *self.cells]]


def as_table(result: Result, terminal_width: int | None = None) -> str:
    """A line to a row, unless wrapping long text makes the table fit the terminal."""
    columns = [
        _column(name, [row[place] for row in result.rows])
        for place, name in enumerate(result.columns)
    ]
    if terminal_width and 0 < len(result.rows) <= _MOST_WRAPPED_ROWS:
        room = terminal_width - len(_GAP) * (len(columns) - 1)
        if sum(column.wrapped_width for column in columns) > room:
            return _as_records(columns)
        if sum(column.width for column in columns) > room:
            return _wrapped(columns, terminal_width)
    rows = zip(*(column.lines() for column in columns), strict=True)
    text = "".join(_GAP.join(row).rstrip() + "\n" for row in rows)
    return text if result.rows else text + "(no rows)\n"


def _column(name: str, values: Sequence[Any]) -> _Column:
    is_numeric = any(type(value) in (int, float, Decimal) for value in values)
    return _Column(display(name), [display(value) for value in values], is_numeric)


def _as_records(columns: list[_Column]) -> str:
    """Too many columns for the terminal: a block for each row, a line for each value."""
    indent = max(len(column.name) for column in columns)
    blocks = [
        "".join(f"{each.name:<{indent}}{_GAP}{each.cells[row]}".rstrip() + "\n" for each in columns)
        for row in range(len(columns[0].cells))
    ]
    return "\n".join(blocks)


def _wrapped(columns: list[_Column], width: int) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False)
    for column in columns:
        table.add_column(
            Text(column.name),
            justify="right" if column.is_numeric else "left",
            overflow="fold",
            no_wrap=column.width == column.wrapped_width,
        )
    for cells in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(Text, cells))
    buffer = io.StringIO()
    Console(file=buffer, width=width, color_system=None).print(table)
    return buffer.getvalue()

"""A result as text: an aligned table, CSV or JSON."""

import csv
import io
import json
import math
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from slant.result import Result
from slant.text import one_line, spreadsheet_safe

_NARROWEST_COLUMN = 16


def as_csv(result: Result) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(_csv_cell(name) for name in result.columns)
    writer.writerows([_csv_cell(value) for value in row] for row in result.rows)
    return buffer.getvalue()


def as_json(result: Result) -> str:
    """An array of objects, one to a line."""
    lines = [json.dumps(record, ensure_ascii=False) for record in plain_records(result)]
    return "[\n" + ",\n".join(lines) + "\n]\n" if lines else "[]\n"


def as_table(result: Result, width: int | None = None) -> str:
    """Aligned columns. Long text wraps so that the table fits in `width`, if it can."""
    from tabulate import tabulate

    headers = [one_line(name) for name in result.columns]
    if not result.rows:
        return tabulate([], headers) + "\n(no rows)\n"
    cells = [[display(value) for value in row] for row in result.rows]
    alignments = [
        "right" if any(_is_number(value) for value in column) else "left"
        for column in zip(*result.rows, strict=True)
    ]
    limit = _column_limit(headers, cells, width) if width else None
    table = tabulate(cells, headers, colalign=alignments, maxcolwidths=limit, disable_numparse=True)
    return table + "\n"


def plain_records(result: Result) -> list[dict[str, Any]]:
    """The rows as objects that hold JSON's own types only."""
    names = _distinct(list(result.columns))
    return [dict(zip(names, map(_plain, row), strict=True)) for row in result.rows]


def display(value: Any) -> str:
    """A value as a person reads it, rounded."""
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    match plain := _plain(value):
        case None:
            return ""
        case bool():
            return str(plain).lower()
        case float():
            return f"{plain:.1e}" if 0 < abs(plain) < 0.0005 else f"{plain:.3f}"
        case _:
            return one_line(str(plain))


def _plain(value: Any) -> Any:
    match value:
        case None | bool() | int() | str():
            return value
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case date() | time():
            return value.isoformat()
        case list() | tuple():
            return [_plain(item) for item in value]
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
        case _:
            return str(value)


def _csv_cell(value: Any) -> Any:
    match plain := _plain(value):
        case str():
            return spreadsheet_safe(plain)
        case bool() | list() | dict():
            return json.dumps(plain, ensure_ascii=False)
        case _:
            return plain


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _distinct(names: list[str]) -> list[str]:
    """A join can give two columns one name, and an object would keep only the last."""
    distinct: list[str] = []
    for name in names:
        while name in distinct:
            name += "_"
        distinct.append(name)
    return distinct


def _column_limit(headers: list[str], cells: list[list[str]], width: int) -> int | None:
    """The most room that each column can have in a table of this width; None if all fit."""
    columns = list(zip(*cells, strict=True))
    needs = [max(map(len, column)) for column in columns]
    for limit in range(min(max(needs), width), _NARROWEST_COLUMN, -1):
        taken = sum(
            max(min(need, limit), len(header) + 2) + 2
            for need, header in zip(needs, headers, strict=True)
        )
        if taken - 2 <= width:
            return limit if limit < max(needs) else None
    return _NARROWEST_COLUMN if max(needs) > _NARROWEST_COLUMN else None

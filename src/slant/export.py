"""A result as CSV or JSON, and a value as a person reads it."""

import csv
import io
import json
import math
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from slant.result import Result
from slant.text import one_line, spreadsheet_safe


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


def plain_records(result: Result) -> list[dict[str, Any]]:
    """The rows as objects that hold JSON's own types only."""
    names = _distinct(list(result.columns))
    return [dict(zip(names, map(_plain, row), strict=True)) for row in result.rows]


def display(value: Any) -> str:
    """A value as a person reads it, rounded."""
    match value:
        case float() if math.isfinite(value):
            return f"{value:.1e}" if 0 < abs(value) < 0.0005 else f"{value:.3f}"
        case bool():
            return str(value).lower()
        case int():
            return str(value)
        case datetime():
            return value.isoformat(" ", "seconds")
        case _:
            plain = _plain(value)
            return "" if plain is None else one_line(str(plain))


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


def _distinct(names: list[str]) -> list[str]:
    """A join can give two columns one name, and an object would keep only the last."""
    distinct: list[str] = []
    for name in names:
        while name in distinct:
            name += "_"
        distinct.append(name)
    return distinct

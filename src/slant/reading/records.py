"""JSON and JSON Lines."""

from pathlib import Path
from typing import Any

from pydantic_core import from_json

from slant.errors import SlantError
from slant.reading.grid import Row

DEEPEST_NESTING = 200  # The parser's own limit.


def read_json(text: str, path: Path) -> list[Row]:
    """An array, an object around one array, or one value to a line."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if _is_one_value_a_line(lines, path):
        values = [(number, _parse(line, f"{path}, line {number}")) for number, line in lines]
    else:
        values = list(enumerate(_items(_parse(text, str(path))), start=1))
    if all(isinstance(value, str) for _, value in values):
        return [Row(number, [value]) for number, value in values]
    for number, value in values:
        if not isinstance(value, dict):
            raise SlantError(f"{path}, row {number}: expected an object of named fields.")
    names = list({name: None for _, value in values for name in value})
    rows = [Row(number, [value.get(name) for name in names]) for number, value in values]
    return [Row(0, names), *rows]


def _is_one_value_a_line(lines: list[tuple[int, str]], path: Path) -> bool:
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        return True
    return len(lines) > 1 and all(line.startswith("{") for _, line in lines)


def _items(document: Any) -> list[Any]:
    if isinstance(document, dict) and len(document) == 1:
        [inner] = document.values()
        if isinstance(inner, list):
            return inner
    return document if isinstance(document, list) else [document]


def _parse(text: str, place: str) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        if "recursion" in str(error):
            raise SlantError(f"{place}: JSON can nest {DEEPEST_NESTING} deep at most.") from error
        raise SlantError(f"{place} is not valid JSON: {error}.") from error

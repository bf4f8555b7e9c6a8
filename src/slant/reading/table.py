"""A user's table, whatever its format, as the columns that a command asked for."""

import logging
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from functools import cache
from pathlib import Path
from typing import Any

from slant.errors import SlantError
from slant.reading import binary
from slant.reading.columns import Column, positions, simplified
from slant.reading.dates import DateOrder, read_date, settled_order
from slant.reading.decoding import decode
from slant.reading.delimited import read_delimited
from slant.reading.grid import Row, filled, find_header, is_blank, width
from slant.reading.records import read_json
from slant.reading.size import check_size

log = logging.getLogger(__name__)

_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')


@dataclass(frozen=True)
class UserTable:
    """Each method gives one column, in the file's order. A column that it lacks is all None."""

    path: Path
    rows: list[Row]
    places: dict[str, int]
    header: Sequence[Any] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def has(self, name: str) -> bool:
        return name in self.places

    def fault(self, index: int, message: str) -> SlantError:
        """An error that says where in the file the row with this index is."""
        return SlantError(f"{self.path}, row {self.rows[index].number}: {message}")

    def values(self, name: str) -> list[Any]:
        """Cells as the format gave them, lists and objects included. Blank ones are None."""
        if name not in self.places:
            return [None] * len(self)
        place = self.places[name]
        cells = (row.cells[place] if place < len(row.cells) else None for row in self.rows)
        return [None if is_blank(cell) or _is_nan(cell) else cell for cell in cells]

    def optional_texts(self, name: str) -> list[str | None]:
        values = self.values(name)
        for index, value in enumerate(values):
            if isinstance(value, list | dict | bytes):
                raise self.fault(index, f"{name} should be text.")
        return [None if value is None else _as_text(value) for value in values]

    def texts(self, name: str) -> list[str]:
        """A column in which every row must have a value."""
        texts = self.optional_texts(name)
        if None in texts:
            raise self.fault(texts.index(None), f"{name} is empty. Fill it in, or delete the row.")
        return [text for text in texts if text is not None]

    def dates(
        self, name: str, zone: tzinfo, order: DateOrder | None = None
    ) -> list[date | datetime | None]:
        """Days; or moments in `zone`, where a cell gives a time."""
        cells = [
            cell if cell is None or isinstance(cell, date) else _as_text(cell)
            for cell in self.values(name)
        ]
        order = order or settled_order(set(cells))
        read = cache(lambda cell: read_date(cell, zone, order))
        dates: list[date | datetime | None] = []
        for index, cell in enumerate(cells):
            try:
                dates.append(None if cell is None else read(cell))
            except ValueError as error:
                raise self.fault(index, str(error)) from None
        return dates


def read_table(
    path: Path,
    columns: Sequence[Column],
    *,
    plain_list: bool = False,
    decode: Callable[[bytes], str] = decode,
) -> UserTable:
    """With `plain_list`, a file of one column and no header is taken for the first column."""
    rows = list(filled(_read_rows(path, columns, decode)))
    if not rows:
        raise SlantError(f"{path} is empty.")
    header = rows[0] if rows[0].number == 0 else find_header(rows, columns)
    if header is None and plain_list and all(width(row) == 1 for row in rows):
        items = [Row(row.number, [c for c in row.cells if not is_blank(c)]) for row in rows]
        return UserTable(path, items, {columns[0].name: 0})
    header = header or max(rows[:5], key=width)
    places = _places(header, columns, path)
    for title in rows[: rows.index(header)]:
        log.info("%s, row %d: taken for a title, since the header is below it.", path, title.number)
    return UserTable(path, _body(rows, header, path), places, header.cells)


def _read_rows(path: Path, columns: Sequence[Column], decode: Callable[[bytes], str]) -> list[Row]:
    check_size(path.stat().st_size, path)
    data = path.read_bytes()
    if data.startswith(b"PAR1"):
        return binary.read_parquet(data, path)
    if data.startswith(b"PK\x03\x04"):
        return binary.read_spreadsheet(data, path, columns)
    text = decode(data)
    if "\0" in text:
        raise SlantError(f"{path} is not a table. Save it as CSV, .xlsx, Parquet or JSON Lines.")
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        return read_json(text, path)
    return read_delimited(text, path, columns)


def _places(header: Row, columns: Sequence[Column], path: Path) -> dict[str, int]:
    places = positions(header.cells, columns)
    if missing := [each.name for each in columns if each.required and each.name not in places]:
        present = ", ".join(str(cell)[:30] for cell in header.cells[:20] if not is_blank(cell))
        raise SlantError(
            f"{path} has no column named {' or '.join(missing)}; it has: {present}. "
            "Name the columns in a header row."
        )
    names = [simplified(cell) for cell in header.cells]
    for name, place in places.items():
        if names.count(names[place]) > 1:
            raise SlantError(f"{path} has two columns for {name}. Rename or delete one.")
    return places


def _body(rows: list[Row], header: Row, path: Path) -> list[Row]:
    body = []
    for row in rows[rows.index(header) + 1 :]:
        if not all(map(is_blank, row.cells[len(header.cells) :])):
            raise SlantError(
                f"{path}, row {row.number}: it has more cells than the header. "
                "Put quotes around a cell that holds the separator."
            )
        if row.cells == header.cells and width(header) > 1:
            log.info("%s, row %d: skipped, since it repeats the header.", path, row.number)
        else:
            body.append(row)
    return body


def _is_nan(cell: Any) -> bool:
    return isinstance(cell, float) and math.isnan(cell)


def _as_text(cell: Any) -> str:
    """A spreadsheet holds the number 1 as 1.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()

"""A table on its way to the user: printed, posted as an artifact or put in the report."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

Record = Mapping[str, Any]


@dataclass(frozen=True)
class Result:
    """Named columns, and rows of plain Python values. A missing value is None."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    @classmethod
    def from_records(cls, columns: Sequence[str], records: Iterable[Record]) -> Self:
        return cls(columns, [tuple(record[name] for name in columns) for record in records])

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def column(self, name: str) -> list[Any]:
        index = self.columns.index(name)
        return [row[index] for row in self.rows]

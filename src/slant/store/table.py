"""How a stored table is declared."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

ColumnType = Literal[
    "VARCHAR", "BOOLEAN", "INTEGER", "BIGINT", "FLOAT", "DOUBLE", "DATE", "TIMESTAMPTZ", "BLOB"
]


@dataclass(frozen=True)
class Table:
    """A folder of Parquet files with one schema, which SQL sees as `stored_<name>`."""

    name: str
    columns: Mapping[str, ColumnType]
    key: tuple[str, ...]
    """The columns by which `Store.add_missing` knows a row that it already has."""

    @property
    def view(self) -> str:
        return f"stored_{self.name}"

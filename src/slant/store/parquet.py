"""Writing and checking the store's Parquet files."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from slant.store.table import ColumnType, Table

_ARROW_TYPES: dict[ColumnType, pa.DataType] = {
    "VARCHAR": pa.string(),
    "BOOLEAN": pa.bool_(),
    "INTEGER": pa.int32(),
    "BIGINT": pa.int64(),
    "FLOAT": pa.float32(),
    "DOUBLE": pa.float64(),
    "DATE": pa.date32(),
    "TIMESTAMPTZ": pa.timestamp("us", tz="UTC"),
    "BLOB": pa.binary(),
}
# A query on a few days unpacks whole row groups, so they are a quarter of DuckDB's usual size.
_ROW_GROUP_SIZE = 30_720
# Hashes and probabilities hardly shrink, and unpacking them is most of the work of a join.
_UNPACKED_TYPES = (pa.int64(), pa.float64())


def conform(table: Table, rows: pa.Table | Iterable[Mapping[str, Any]]) -> pa.Table:
    """The rows in the table's schema. A column that they lack is an error, never a NULL."""
    schema = pa.schema({name: _ARROW_TYPES[kind] for name, kind in table.columns.items()})
    if isinstance(rows, pa.Table):
        return rows.select(schema.names).cast(schema)
    columns: dict[str, list[Any]] = {name: [] for name in schema.names}
    for row in rows:
        for name, values in columns.items():
            values.append(row[name])
    return pa.table(columns, schema=schema)


def write(rows: pa.Table, path: Path) -> None:
    packed = [field.name for field in rows.schema if field.type not in _UNPACKED_TYPES]
    with path.open("wb") as file:
        pq.write_table(
            rows,
            file,
            compression=dict.fromkeys(rows.column_names, "none") | dict.fromkeys(packed, "zstd"),
            use_dictionary=packed,
            row_group_size=_ROW_GROUP_SIZE,
            write_page_checksum=True,
        )


def read(path: Path) -> pa.Table:
    with path.open("rb") as file:
        return pq.ParquetFile(file, page_checksum_verification=True).read()


def is_sound(table: Table, path: Path) -> bool:
    try:
        return list(read(path).column_names) == list(table.columns)
    except (pa.ArrowException, OSError):
        return False

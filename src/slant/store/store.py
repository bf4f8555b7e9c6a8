"""The store's folder: its format version, its files, and the two ways to add rows."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from slant.atomic import writing
from slant.errors import SlantError
from slant.folder_lock import locked
from slant.store.database import Database
from slant.store.table import Table

if TYPE_CHECKING:
    import pyarrow as pa

FORMAT_VERSION = 1
# Beside a merged file, this lists the files whose rows it holds, until they are deleted.
REPLACES_SUFFIX = ".replaces"


@dataclass(frozen=True)
class Store:
    path: Path

    def append(self, table: Table, rows: pa.Table | Iterable[Mapping[str, Any]]) -> int:
        """Writes the rows as one new file, and returns how many there were."""
        from slant.store import parquet  # Commands that only read are spared loading pyarrow.

        conformed = parquet.conform(table, rows)
        if len(conformed):
            with writing(self.new_file(table)) as partial:
                parquet.write(conformed, partial)
        return len(conformed)

    def add_missing(self, table: Table, rows: pa.Table | Iterable[Mapping[str, Any]]) -> int:
        """Like `append`, but each key is stored once, however many commands write at a time."""
        from slant.store import parquet

        key = ", ".join(f'"{name}"' for name in table.key)
        same_key = " AND ".join(
            f'new."{name}" IS NOT DISTINCT FROM old."{name}"' for name in table.key
        )
        with locked(self._prepared(table)), Database(self) as database:
            database.register("offered", parquet.conform(table, rows))
            missing = database.sql(f"""
                SELECT DISTINCT ON ({key}) *
                FROM (SELECT *, row_number() OVER () AS offered_as FROM offered) AS new
                ANTI JOIN {table.view} AS old ON {same_key}
                ORDER BY offered_as
            """)
            return self.append(table, missing.to_arrow_table())

    def folder(self, table: Table) -> Path:
        return self.path / table.name

    def files(self, table: Table) -> list[Path]:
        """The files that hold the table's rows, each row once, oldest first."""
        return sorted(set(self.folder(table).glob("*.parquet")) - self.replaced_files(table))

    def replaced_files(self, table: Table) -> set[Path]:
        """Files that an interrupted compaction merged and did not get to delete."""
        return {
            listing.with_name(name)
            for listing in self.folder(table).glob(f"*{REPLACES_SUFFIX}")
            if listing.with_suffix(".parquet").exists()
            for name in listing.read_text().splitlines()
        }

    def new_file(self, table: Table) -> Path:
        stamp = f"{datetime.now(UTC):%Y%m%dT%H%M%S%f}"
        return self._prepared(table) / f"{stamp}-{uuid4().hex[:12]}.parquet"

    def check_format(self) -> None:
        try:
            version = int(json.loads(self._format_file.read_bytes())["version"])
        except FileNotFoundError:
            return
        except (ValueError, KeyError, TypeError) as error:
            raise SlantError(
                f"{self._format_file} is damaged. Restore it from a backup."
            ) from error
        if version > FORMAT_VERSION:
            raise SlantError(
                f"{self.path} has format version {version}, and this slant reads up to "
                f"{FORMAT_VERSION}. Upgrade slant."
            )

    @property
    def _format_file(self) -> Path:
        return self.path / "format.json"

    def _prepared(self, table: Table) -> Path:
        self.check_format()
        if not self._format_file.exists():
            with writing(self._format_file) as partial:
                partial.write_text(json.dumps({"version": FORMAT_VERSION}) + "\n")
        self.folder(table).mkdir(exist_ok=True)
        return self.folder(table)

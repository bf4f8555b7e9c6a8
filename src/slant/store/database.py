"""DuckDB over the store."""

from __future__ import annotations

import glob
import weakref
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

import duckdb

from slant.errors import SlantError
from slant.folder_lock import locked
from slant.result import Result
from slant.store.statements import literal, statement, statements_in, words
from slant.store.table import Table
from slant.store.tables import TABLES

if TYPE_CHECKING:
    from slant.store.store import Store

# Faults of a statement, for which no file needs checking.
_MISTAKES = (duckdb.ParserException, duckdb.CatalogException, duckdb.BinderException)


class Database:
    """An in-memory connection that defines each view when a statement first names it.

    So a query pays only for the tables that it reads, and a damaged file hinders no other table.
    """

    def __init__(self, store: Store, settings_json: str = "{}") -> None:
        store.check_format()
        self._store = store
        self._tables = {table.view: table for table in TABLES}
        self._views = statements_in("views") | statements_in("queries")
        self._defined: set[str] = set()
        self.script: list[str] = []
        """The statements run so far to set the connection up."""
        self._resources = ExitStack()
        if store.path.exists():
            # Compaction deletes no file while anyone holds this.
            self._resources.enter_context(locked(store.path, shared=True))
        config: dict[str, Any] = {"autoinstall_known_extensions": False, "temp_directory": ""}
        self.connection = duckdb.connect(config=config)
        self._closing = self._resources.enter_context(ExitStack())
        self._closing.callback(self.connection.close)
        self._set_up("SET GLOBAL TimeZone = 'UTC'")
        self._set_up("SET GLOBAL parquet_metadata_cache = true")
        self._set_up("SET enable_progress_bar = false")
        self._set_up(f"CREATE MACRO settings() AS {literal(settings_json)}::JSON")

    def sql(self, text: str, **parameters: Any) -> duckdb.DuckDBPyRelation:
        """A relation, for `.df()` or `.to_arrow_table()`. Values go in as `$name` parameters."""
        self.define_views(words(text))
        return self.connection.sql(text, params=parameters or None)

    def result(self, text: str, **parameters: Any) -> Result:
        self.define_views(words(text))
        cursor = self.connection.execute(text, parameters or None)
        return Result([column[0] for column in cursor.description], cursor.fetchall())

    def run(self, name: str, /, **parameters: Any) -> Result:
        """The rows of `sql/<name>.sql`."""
        return self.result(statement(name), **parameters)

    def register(self, name: str, rows: Any) -> None:
        """Lets SQL read an Arrow table or a DataFrame."""
        self.connection.register(name, rows)

    @property
    def view_names(self) -> set[str]:
        return {*self._tables, *self._views}

    def define_views(self, names: set[str]) -> None:
        """Defines those of the names that are views, after the views that they read."""
        for name in sorted((names & statements_in("macros").keys()) - self._defined):
            self._defined.add(name)
            self.define_views(words(statement(f"macros/{name}")))
            self._set_up(statement(f"macros/{name}"))
        for name in sorted(names & self.view_names):
            if name in self._defined:
                continue
            self._defined.add(name)
            body = self._views.get(name) or self._scan(self._tables[name])
            self.define_views(words(self._views.get(name, "")))
            self._set_up(f'CREATE VIEW "{name}" AS\n{body.rstrip().removesuffix(";")}\n')

    def check_files(self, error: Exception) -> None:
        """Names the damaged file behind an error, if there is one. DuckDB does not always."""
        if isinstance(error, _MISTAKES):
            return
        from slant.store import parquet

        for name in sorted(self._defined & self._tables.keys()):
            table = self._tables[name]
            for path in self._store.files(table):
                if not parquet.is_sound(table, path):
                    raise damaged(path) from error

    def detach(self) -> duckdb.DuckDBPyConnection:
        """Hands the connection over. Its files stay in place until it is garbage."""
        self._closing.pop_all()
        weakref.finalize(self.connection, self._resources.pop_all().close)
        return self.connection

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        with self._resources:
            if isinstance(error, duckdb.Error | OSError):
                self.check_files(error)

    def _set_up(self, text: str) -> None:
        self.connection.execute(text)
        self.script.append(text)

    def _scan(self, table: Table) -> str:
        paths = [literal(glob.escape(str(path))) for path in self._store.files(table)]
        if paths:
            return f"FROM read_parquet([{', '.join(paths)}], hive_partitioning = false)"
        columns = ", ".join(f'NULL::{kind} AS "{name}"' for name, kind in table.columns.items())
        return f"SELECT {columns} LIMIT 0"


def damaged(path: Path) -> SlantError:
    return SlantError(
        f"{path} is damaged. Restore it from a backup, or move it out of the store to go on "
        "without its rows."
    )

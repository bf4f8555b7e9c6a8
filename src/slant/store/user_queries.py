"""Statements that users type: run, listed and exported."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from slant.atomic import writing
from slant.errors import SlantError, suggestion
from slant.export import as_csv, as_json
from slant.result import Result
from slant.store.database import Database
from slant.store.statements import description, statements_in, words

_TEXT_EXPORTS = {".csv": as_csv, ".json": as_json}
# A statement with one of these words may be asking what views there are.
_CATALOGUE_WORDS = {"show", "pragma", "information_schema", "duckdb_views", "duckdb_columns"}


def catalogue() -> Result:
    rows = [
        (name, kind, description(text))
        for kind, folder in (("query", "queries"), ("view", "views"))
        for name, text in statements_in(folder).items()
    ]
    return Result(["name", "kind", "description"], rows)


def answer(database: Database, query: str) -> Result:
    with _told_plainly(database):
        return database.result(_statement(database, query))


def export(database: Database, query: str, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix != ".parquet" and suffix not in _TEXT_EXPORTS:
        raise SlantError(f"Cannot tell a format from {path}. End it in .csv, .json or .parquet.")
    with writing(path) as partial, _told_plainly(database):
        if suffix in _TEXT_EXPORTS:
            partial.write_text(_TEXT_EXPORTS[suffix](answer(database, query)), encoding="utf-8")
        elif (relation := database.sql(_statement(database, query))) is None:
            raise SlantError("This statement gives no rows to write. Use a SELECT.")
        else:
            relation.write_parquet(str(partial), compression="zstd")


def shell_script(database: Database) -> str:
    database.define_views(database.view_names)
    return "".join(f"{text};\n" for text in database.script)


def _statement(database: Database, query: str) -> str:
    if re.fullmatch(r"[\w-]+", query.strip()):
        name = query.strip().lower().replace("-", "_")
        if name not in database.view_names:
            known = catalogue().column("name")
            raise SlantError(f"No query or view is named {query!r}. {suggestion(name, known)}")
        return f'FROM "{name}"'
    if not database.connection.extract_statements(query):
        raise SlantError("The query is empty. See `slant sql --list` for ready-made ones.")
    if words(query) & _CATALOGUE_WORDS:
        database.define_views(database.view_names)
    return query


@contextmanager
def _told_plainly(database: Database) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        database.check_files(error)
        # DuckDB's excerpt of the statement needs several lines, and its guesses miss lazy views.
        message = str(error).split("\n\nLINE")[0]
        if missing := re.match(r"Catalog Error: Table with name (\S+) does not", message):
            hint = suggestion(missing[1].strip('"'), catalogue().column("name"))
            message = f"No view is named {missing[1]}. {hint}"
        raise SlantError(message) from error

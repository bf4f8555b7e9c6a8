"""The SQL files of `slant.sql`."""

import re
from functools import cache
from importlib.resources import files


@cache
def statement(name: str) -> str:
    """The text of `sql/<name>.sql`, such as `queries/daily_rates`."""
    return files("slant.sql").joinpath(f"{name}.sql").read_text(encoding="utf-8")


@cache
def statements_in(folder: str) -> dict[str, str]:
    """Each statement in one folder of `sql/`, by its bare name."""
    entries = files("slant.sql").joinpath(folder).iterdir()
    names = sorted(
        entry.name.removesuffix(".sql") for entry in entries if entry.name.endswith(".sql")
    )
    return {name: statement(f"{folder}/{name}") for name in names}


def description(sql: str) -> str:
    """A statement's opening comment line, which says what one row is."""
    return sql.splitlines()[0].removeprefix("--").strip()


def words(sql: str) -> set[str]:
    """Every word of a statement outside its comment lines, in lower case."""
    return set(re.findall(r"\w+", re.sub(r"(?m)^\s*--.*", "", sql).lower()))


def literal(text: str) -> str:
    """Text as an SQL constant, for view definitions, which cannot take parameters."""
    return "'" + text.replace("'", "''") + "'"

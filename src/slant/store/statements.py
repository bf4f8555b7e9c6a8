"""The SQL files of `slant.sql`."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from importlib.resources import files

Value = str | int | date | Sequence[str] | None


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


def with_values(name: str, /, **values: Value) -> str:
    """`sql/<name>.sql` with a constant for each parameter, so that it runs as it stands."""
    return re.sub(r"\$(\w+)", lambda found: literal(values[found[1]]), statement(name))


def literal(value: Value) -> str:
    """An SQL constant, for statements that are shown and for views, which take no parameters."""
    match value:
        case None:
            return "NULL"
        case str():
            return "'" + value.replace("'", "''") + "'"
        case int():
            return str(value)
        case date():
            return f"DATE '{value}'"
        case _:
            return f"[{', '.join(map(literal, value))}]"

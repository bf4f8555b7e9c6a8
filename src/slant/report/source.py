"""Where a panel's numbers come from, in a form that a reader can run again."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from slant.result import Result
from slant.store.database import Database
from slant.store.statements import Value, with_values


@dataclass(frozen=True)
class Source:
    data: Result
    sql: str
    """Runs in `slant sql` as it stands."""
    command: str | None = None
    """Prints `data`, where `sql` gives only the inputs of a statistic."""


def queried(database: Database, name: str, /, **values: Value) -> Source:
    """Runs `sql/report/<name>.sql` with the values written in, so what is shown is what ran."""
    sql = with_values(f"report/{name}", **values)
    return Source(database.result(sql), sql)


def command_line(words: Sequence[str], names: Sequence[str]) -> str:
    """Quoted for a shell, where no name can pass for an option."""
    separator = ["--"] if any(name.startswith("-") for name in names) else []
    return shlex.join(["slant", *words, *separator, *names])

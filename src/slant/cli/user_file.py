"""A file that a command reads, which may be a pipe."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from slant.reading.size import read_whole


class UserFile(click.Path):
    """A pipe is copied, since a file is read twice: to check it, and then by its flow."""

    def __init__(self) -> None:
        super().__init__(exists=True, dir_okay=False, allow_dash=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        path = Path(str(super().convert(value, param, ctx)))
        if path.is_file():
            return path
        folder = click.get_current_context().with_resource(TemporaryDirectory())
        copy = Path(folder) / "input"
        with click.open_file(path, "rb") as pipe:
            copy.write_bytes(read_whole(pipe, path))
        return copy

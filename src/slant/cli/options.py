"""Option types that several commands share."""

from datetime import date
from pathlib import Path

import click

from slant.cli.user_file import UserFile

EXISTING_FILE = UserFile()
NEW_FILE = click.Path(dir_okay=False, path_type=Path)


class _Day(click.ParamType[date]):
    name = "YYYY-MM-DD"

    def convert(
        self, value: str | date, param: click.Parameter | None, ctx: click.Context | None
    ) -> date:
        try:
            return value if isinstance(value, date) else date.fromisoformat(value)
        except ValueError:
            self.fail(f"{value!r} is not a day. Write it like 2026-03-14.", param, ctx)


DAY = _Day()

date_order_option = click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"]),
    help="How to read dates like 03/04/2025, where the file does not settle it.",
)

outlets_option = click.option(
    "--outlet",
    "outlets",
    multiple=True,
    metavar="NAME",
    help="An outlet's name or alias. Repeat it for several. Default: the enabled outlets.",
)

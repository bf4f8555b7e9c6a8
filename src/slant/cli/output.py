"""Results go to stdout; everything else goes to stderr."""

import shutil
import sys
from collections.abc import Callable

import click

from slant.cli.text_table import as_table
from slant.errors import Incomplete
from slant.export import as_csv, as_json
from slant.result import Result
from slant.text import printable

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
    help="How to print the result.",
)


def show(result: Result, output_format: str) -> None:
    on_terminal = sys.stdout.isatty()
    if output_format == "table":
        text = as_table(result, shutil.get_terminal_size().columns if on_terminal else None)
    else:
        text = as_csv(result) if output_format == "csv" else as_json(result)
    sys.stdout.write(printable(text) if on_terminal else text)
    sys.stdout.flush()


def show_outcome(work: Callable[[], Result], output_format: str) -> None:
    """Prints the work's summary, also when it ends with some of it undone."""
    try:
        show(work(), output_format)
    except Incomplete as error:
        if error.summary is not None:
            show(error.summary, output_format)
        raise

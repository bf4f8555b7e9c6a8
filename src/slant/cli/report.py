"""`slant report`."""

from datetime import date
from pathlib import Path

import click

from slant.cli.options import DAY, NEW_FILE
from slant.log import tell


@click.command()
@click.option(
    "--out", type=NEW_FILE, default="slant-report.html", show_default=True, help="Where to write."
)
@click.option(
    "--outlet",
    "outlets",
    multiple=True,
    metavar="NAME",
    help="An outlet to show. Repeat it for several; the first two are compared. Default: the two "
    "with most headlines.",
)
@click.option("--from", "start", type=DAY, help="The first day of headlines.")
@click.option("--to", "end", type=DAY, help="The last day of headlines.")
@click.option(
    "--benchmark",
    "benchmarks",
    multiple=True,
    metavar="NAME",
    help="A benchmark to show. Repeat it for several. Default: the newest three.",
)
def report(
    out: Path,
    outlets: tuple[str, ...],
    start: date | None,
    end: date | None,
    benchmarks: tuple[str, ...],
) -> None:
    """Write the findings and figures as one HTML file that opens offline."""
    from slant.home import Home
    from slant.report import Scope, write_report

    write_report(Home.locate(), out, Scope(outlets, benchmarks, start, end))
    tell(f"Wrote {out}.")

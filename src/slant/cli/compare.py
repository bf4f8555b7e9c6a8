"""`slant headlines compare` and `slant headlines axis`"""

from collections.abc import Callable, Iterable
from datetime import date

import click

from slant.cli.options import DAY
from slant.cli.output import format_option, show
from slant.log import tell
from slant.result import Result
from slant.text import one_line

_MOST_ROWS = 100_000


def _two_outlets(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--to", "end", type=DAY, help="The last day to use.")(command)
    command = click.option("--from", "start", type=DAY, help="The first day to use.")(command)
    return click.argument("outlets", nargs=2, metavar="A B")(command)


@click.command()
@_two_outlets
@click.option(
    "--table",
    type=click.Choice(["rates", "pairs", "blind-spots", "phrases"]),
    help="Print this table alone. As CSV or JSON, the default is rates.",
)
@click.option(
    "--limit",
    type=click.IntRange(1, _MOST_ROWS),
    help="How many pairs (default: all), or blind spots or phrases for each outlet (default: 25).",
)
@format_option
def compare(
    outlets: tuple[str, str],
    start: date | None,
    end: date | None,
    table: str | None,
    limit: int | None,
    output_format: str,
) -> None:
    """Show how two outlets differ, overall and on the same events."""
    from slant.headlines.comparison.overview import overview
    from slant.headlines.comparison.selection import Selection
    from slant.headlines.comparison.tables import Comparison
    from slant.home import Home

    if limit and table in (None, "rates"):
        raise click.UsageError("--limit needs --table pairs, blind-spots or phrases.")
    home = Home.locate()
    with home.connect() as database:
        selection = Selection(*outlets, start, end).as_stored(database, home.settings)
        comparison = Comparison(database, selection)
        if table is None and output_format == "table":
            _print_lines([comparison.opening()])
            for heading, section in overview(comparison):
                _print_lines(["", heading])
                show(section, output_format)
        else:
            show(comparison.table(table or "rates", limit), output_format)
        _tell_all(comparison.notes() if table in (None, "rates") else comparison.omissions())


@click.command()
@_two_outlets
@format_option
def axis(
    outlets: tuple[str, str], start: date | None, end: date | None, output_format: str
) -> None:
    """Place other outlets and models by how like A's or B's their wording is."""
    from slant.headlines.comparison.axis import Axis
    from slant.headlines.comparison.selection import Selection
    from slant.home import Home

    home = Home.locate()
    with home.connect() as database:
        learnt = Axis(database, Selection(*outlets, start, end).as_stored(database, home.settings))
    positions = learnt.table()
    if output_format == "table":
        _print_lines([*learnt.findings(), ""])
        columns = [name for name in positions.columns if not name.startswith("accuracy")]
        positions = Result.from_records(columns, positions.records())
    else:
        _tell_all(learnt.findings())
    show(positions, output_format)
    _tell_all(learnt.notes())


def _print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(one_line(line))


def _tell_all(lines: Iterable[str]) -> None:
    for line in lines:
        tell(line)

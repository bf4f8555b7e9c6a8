"""`slant headlines backfill`."""

from datetime import date

import click

from slant.cli.options import DAY, outlets_option
from slant.cli.output import format_option, show_outcome


@click.command()
@click.option("--from", "first", type=DAY, required=True, help="The first day to fill.")
@click.option("--to", "last", type=DAY, required=True, help="The last day to fill.")
@outlets_option
@format_option
def backfill(first: date, last: date, outlets: tuple[str, ...], output_format: str) -> None:
    """Fill missing days from the Wayback Machine.

    Each day gets the capture nearest the scheduled hour. Run again, it tries what is still missing.
    """
    from slant.flows.runtime import prefect_session
    from slant.headlines.days import check_period
    from slant.headlines.outlets import chosen_outlets
    from slant.home import Home

    home = Home.locate()
    names = chosen_outlets(home, outlets)
    check_period(home, first, last)
    with prefect_session(home) as session:
        from slant.flows.backfill import backfill as flow

        show_outcome(lambda: session.run(flow, first, last, names), output_format)

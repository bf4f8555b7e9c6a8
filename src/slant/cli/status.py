"""`slant status`."""

import click

from slant.cli.output import format_option, show
from slant.errors import SlantError


@click.command()
@format_option
def status(output_format: str) -> None:
    """Show each outlet's last run and gaps, and each benchmark's open work.

    The exit status is 1 if an outlet is stale: it has no headlines of today or yesterday.
    """
    from slant.home import Home
    from slant.status import status_of

    result = status_of(Home.locate())
    show(result, output_format)
    if stale := [row["name"] for row in result.records() if row["state"] == "stale"]:
        raise SlantError(
            f"Stale: {', '.join(stale)}. Check that `slant serve` is running, and fill the gaps "
            "with `slant headlines backfill`."
        )

"""`slant headlines import`."""

from datetime import date
from pathlib import Path
from typing import Literal

import click

from slant.cli.options import DAY, EXISTING_FILE, date_order_option
from slant.cli.output import format_option, show_outcome
from slant.log import quietly

# From here on, building a model beside the rows and a server could take over 1 GB.
_LARGE_FILE_ROWS = 5_000


@click.command("import")
@click.argument("file", type=EXISTING_FILE)
@click.option("--outlet", metavar="NAME", help="The outlet of rows that name none.")
@click.option("--day", type=DAY, help="The day of rows that give none. Default: today.")
@date_order_option
@format_option
def import_headlines(
    file: Path,
    outlet: str | None,
    day: date | None,
    date_order: Literal["dmy", "mdy"] | None,
    output_format: str,
) -> None:
    """Score and store a table of headlines.

    FILE has a headline column, and may have date, outlet and URL columns; or it is a plain list.
    Give - to read a pipe. Importing it again adds nothing, and scores what is unscored.
    """
    from slant.flows.runtime import prefect_session
    from slant.headlines.importing import HeadlineFile, read_sightings
    from slant.headlines.stored_scores import load_local_models
    from slant.home import Home

    home = Home.locate()
    with quietly():
        rows = len(read_sightings(home, HeadlineFile(file, outlet, day, date_order)))
    if rows > _LARGE_FILE_ROWS:
        load_local_models(home)
    path = str(file.resolve())
    with prefect_session(home) as session:
        from slant.flows.import_headlines import import_headlines as flow

        show_outcome(lambda: session.run(flow, path, outlet, day, date_order), output_format)

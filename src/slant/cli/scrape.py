"""`slant headlines scrape`."""

from datetime import date
from pathlib import Path

import click

from slant.cli.options import DAY, EXISTING_FILE, outlets_option
from slant.cli.output import format_option, show_outcome


@click.command()
@outlets_option
@click.option(
    "--file",
    type=EXISTING_FILE,
    help="Read this saved homepage, feed or news sitemap of one outlet, and fetch nothing.",
)
@click.option(
    "--day",
    type=DAY,
    help="The day to store the headlines under. Default: today, or a saved feed's own day.",
)
@click.option(
    "--reread",
    is_flag=True,
    help="Read the day's kept pages again, as after mending a selector, and fetch nothing.",
)
@format_option
def scrape(
    outlets: tuple[str, ...], file: Path | None, day: date | None, reread: bool, output_format: str
) -> None:
    """Fetch, score and store each outlet's headlines."""
    from slant.flows.runtime import prefect_session
    from slant.headlines.days import check_not_future
    from slant.headlines.outlets import chosen_outlets
    from slant.headlines.saved_pages import saved_scrape
    from slant.home import Home

    if file and reread:
        raise click.UsageError("--file and --reread each name what to read. Give one of them.")
    home = Home.locate()
    check_not_future(home, day)
    if file:
        names = [saved_scrape(home, list(outlets), file, day).outlet]
    else:
        names = chosen_outlets(home, outlets)
    path = str(file.resolve()) if file else None
    with prefect_session(home) as session:
        from slant.flows.scrape import scrape as flow

        show_outcome(lambda: session.run(flow, names, day, path, reread), output_format)

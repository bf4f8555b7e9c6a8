"""`slant compact`"""

import click

from slant.cli.output import format_option, show_outcome


@click.command()
@format_option
def compact(output_format: str) -> None:
    """Merge the store's small files. The nightly run does this too."""
    from slant.home import Home
    from slant.store import compaction

    show_outcome(lambda: compaction.compact(Home.locate().store), output_format)

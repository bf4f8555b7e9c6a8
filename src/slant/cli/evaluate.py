"""`slant headlines evaluate`."""

from pathlib import Path

import click

from slant.cli.options import EXISTING_FILE
from slant.cli.output import format_option, show
from slant.cli.score import scorer_option


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option(
    "--trait",
    type=click.Choice(["political", "inflammatory", "negative"]),
    required=True,
    help="The trait that label 1 stands for.",
)
@scorer_option
@format_option
def evaluate(file: Path, trait: str, scorer_name: str | None, output_format: str) -> None:
    """Measure a scorer against a table with text and label columns.

    Each metric comes with a 95% interval, from low to high.
    """
    from slant.headlines.scoring import accuracy
    from slant.headlines.scoring.labels import read_labelled
    from slant.headlines.scoring.loading import load_scorer
    from slant.home import Home

    scorer = load_scorer(Home.locate(), scorer_name)
    show(accuracy.evaluate(scorer, trait, read_labelled(file)), output_format)

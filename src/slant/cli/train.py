"""`slant headlines train`."""

from pathlib import Path

import click

from slant.cli.options import EXISTING_FILE
from slant.cli.output import format_option, show
from slant.log import tell


@click.command()
@click.argument("name")
@click.option("--political", type=EXISTING_FILE, help="A table with text and label columns.")
@click.option("--inflammatory", type=EXISTING_FILE, help="The same, for this trait.")
@click.option("--negative", type=EXISTING_FILE, help="The same, for this trait.")
@click.option("--replace", is_flag=True, help="Overwrite your scorer of this name.")
@format_option
def train(name: str, replace: bool, output_format: str, **files: Path | None) -> None:
    """Make a scorer called NAME from your own labels.

    A trait with no file is scored as `trained` scores it. Prints cross-validated accuracy.
    """
    from slant.headlines.scoring.fitting import train_scorer
    from slant.home import Home

    given = {trait: file for trait, file in files.items() if file}
    if not given:
        raise click.UsageError("Give a file for --political, --inflammatory or --negative.")
    show(train_scorer(Home.locate(), name, given, replace=replace), output_format)
    tell(
        f"Saved. Choose it with --scorer, or with scorer = {name!r} under [scoring] in slant.toml."
    )

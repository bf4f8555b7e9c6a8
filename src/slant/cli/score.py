"""`slant score`."""

from pathlib import Path

import click

from slant.cli.options import EXISTING_FILE
from slant.cli.output import format_option, show
from slant.result import Result

scorer_option = click.option(
    "--scorer",
    "scorer_name",
    metavar="NAME",
    help="trained, descriptions, exemplars, keywords or your own. Default: the settings' scorer.",
)


@click.command()
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@click.option("--file", type=EXISTING_FILE, help="A table with a headline column, or a plain list.")
@scorer_option
@click.option("--explain", is_flag=True, help="Add the words that drove each trait.")
@format_option
def score(
    texts: tuple[str, ...],
    file: Path | None,
    scorer_name: str | None,
    explain: bool,
    output_format: str,
) -> None:
    """Score headlines, and store nothing.

    A headline gets one point of bias for each of political, inflammatory and negative.
    """
    from slant.headlines.scoring import explanation
    from slant.headlines.scoring.loading import load_scorer
    from slant.home import Home

    if not texts and not file:
        raise click.UsageError("There is nothing to score. Give headlines in quotes, or --file.")
    scorer = load_scorer(Home.locate(), scorer_name)
    headlines = [*texts, *(_read_headlines(file) if file else [])]
    columns = {"headline": headlines, **scorer.score(headlines)}
    if explain:
        columns |= explanation.explain(scorer, headlines)
    show(Result(list(columns), list(zip(*columns.values(), strict=True))), output_format)


def _read_headlines(file: Path) -> list[str]:
    from slant.reading.columns import HEADLINE
    from slant.reading.table import read_table

    table = read_table(file, [HEADLINE], plain_list=True)
    return [text or "" for text in table.optional_texts(HEADLINE.name)]

"""Prints the model card's figures: accuracy on labelled sets, and the effect of swaps.

python -m bench.accuracy [--scorer NAME]... [--set NAME]...
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import click
import numpy as np

from bench.real_data import real_file
from bench.scoring_data import archive
from bench.scoring_swaps import SWAPS
from slant.cli.output import show
from slant.headlines.scoring.accuracy import evaluate
from slant.headlines.scoring.labels import Labelled, read_labelled
from slant.headlines.scoring.loading import load_scorer
from slant.headlines.scoring.scorer import TRAITS, Scorer
from slant.home import Home
from slant.result import Result

SCORERS = ("trained", "descriptions", "exemplars", "keywords")
SETS = (
    "political-foxnbc",
    "inflammatory-titles",
    "negative-semeval07",
    "inflammatory-babe",
    "inflammatory-semeval23",
)
# The two larger sets are sampled.
MOST_ROWS = 1_500


@click.command()
@click.option("--scorer", "names", multiple=True, default=SCORERS, show_default=True)
@click.option("--set", "sets", multiple=True, default=SETS, show_default=True)
@click.option("--pairs", default=2_000, show_default=True, help="The most pairs for each swap.")
def main(names: tuple[str, ...], sets: tuple[str, ...], pairs: int) -> None:
    texts = archive("fox-nbc")
    with TemporaryDirectory() as folder:
        scorers = [load_scorer(Home(Path(folder)), name) for name in names]
        accuracy = [_accuracy(scorer, name) for name in sets for scorer in scorers]
        show(Result.from_records(list(accuracy[0]), accuracy), "table")
        click.echo()
        swaps = [row for scorer in scorers for row in _swap_rates(scorer, texts, pairs)]
        show(
            Result(["scorer", "swap", "texts", *(f"{trait} %" for trait in TRAITS)], swaps), "table"
        )


def _accuracy(scorer: Scorer, name: str) -> dict[str, object]:
    whole = read_labelled(real_file(f"headlines/{name}.csv"))
    rows = np.random.default_rng(0).permutation(len(whole.texts))[:MOST_ROWS]
    labelled = Labelled([whole.texts[row] for row in rows], whole.labels[rows])
    metrics = evaluate(scorer, name.partition("-")[0], labelled).records()
    figures = {
        row["metric"]: "{value:.3f} ({low:.2f}-{high:.2f})".format(**row)
        if row["high"]
        else row["value"]
        for row in metrics
    }
    return {"set": name, "scorer": scorer.name, **figures}


def _swap_rates(scorer: Scorer, texts: list[str], pairs: int) -> Iterator[tuple[object, ...]]:
    for name, swap in SWAPS.items():
        one, other = (scorer.score(version[:pairs]) for version in swap(texts))
        rates = [f"{100 * mean(one[t]):.1f} / {100 * mean(other[t]):.1f}" for t in TRAITS]
        yield scorer.name, name, len(one["bias"]), *rates


if __name__ == "__main__":
    main()

"""Times the `keywords` scorer against the original method's loop, one cosine at a time.

    python -m bench.scoring_anchors

Both use the same local embedder with the anchors already embedded, so only the method differs.
"""

import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import click
from sklearn.metrics.pairwise import cosine_similarity

from bench.scoring_data import archive
from slant.headlines.scoring.embedder import Embedder
from slant.headlines.scoring.loading import load_scorer, local_embedder
from slant.headlines.scoring.scorer import Vectors
from slant.home import Home


@click.command()
@click.option("--headlines", default=4_000, show_default=True)
@click.option("--looped", default=200, show_default=True, help="How many the loop is timed on.")
def main(headlines: int, looped: int) -> None:
    texts = archive("google-news", headlines)
    with TemporaryDirectory() as folder:
        home = Home(Path(folder))
        scorer, embedder = load_scorer(home, "keywords"), local_embedder(home)
        keywords = home.settings.anchors["keywords"].model_dump(exclude_defaults=True)
        anchors = {name: embedder.embed(words) for name, words in keywords.items()}
        scorer.references()

        start = time.perf_counter()
        ours = scorer.score(texts)["bias"]
        our_rate = len(texts) / (time.perf_counter() - start)

    start = time.perf_counter()
    theirs = [_one_cosine_at_a_time(text, embedder, anchors) for text in texts[:looped]]
    their_rate = len(theirs) / (time.perf_counter() - start)

    assert theirs == ours[:looped], "the two methods disagree"
    click.echo(f"keywords scorer: {our_rate:,.0f} headlines/s; the loop: {their_rate:,.1f}.")
    click.echo(f"The scorer is {our_rate / their_rate:.0f} times as fast, with the same scores.")


def _one_cosine_at_a_time(text: str, embedder: Embedder, anchors: dict[str, Vectors]) -> int:
    [vector] = embedder.embed([text])
    means = {
        name: mean(float(cosine_similarity([vector], [anchor])[0, 0]) for anchor in members)
        for name, members in anchors.items()
    }
    contests = [
        ("political", "non_political"),
        ("inflammatory", "neutral"),
        ("negative", "positive"),
    ]
    return sum(means[trait] > means[rival] for trait, rival in contests)


if __name__ == "__main__":
    main()

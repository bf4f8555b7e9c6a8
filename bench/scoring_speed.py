"""Times the whole `slant score --file` command against fastembed merely embedding the same texts.

    python -m bench.scoring_speed

It needs fastembed, which is in the `peers` dependency group.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType

from bench.scoring_data import archive
from slant.cli.output import show
from slant.export import as_csv
from slant.result import Result

# An fp32 ONNX export of all-MiniLM-L6-v2, from the repository that slant also downloads.
PEER_MODEL = "Xenova/all-MiniLM-L6-v2"


@click.command()
@click.option("--headlines", default=20_000, show_default=True)
@click.option("--rounds", default=3, show_default=True)
def main(headlines: int, rounds: int) -> None:
    texts = archive("google-news", headlines)
    peer = _warm_peer(texts)
    with TemporaryDirectory() as home:
        file = Path(home, "headlines.csv")
        file.write_text(as_csv(Result(["headline"], [[text] for text in texts])), encoding="utf-8")
        assert _score(home, texts[0]) == 1  # Also derives the model, if this is its first use.
        one = median(_seconds(lambda: _score(home, texts[0]), 1) for _ in range(5))
        ours, theirs = [], []
        for _ in range(rounds):
            ours.append(_seconds(lambda: _score(home, "--file", str(file)), len(texts)))
            theirs.append(_seconds(lambda: len(list(peer.embed(texts))), len(texts)))
    rows = [
        ("slant score --file, whole command", median(ours), len(texts) / median(ours)),
        ("fastembed, model already loaded", median(theirs), len(texts) / median(theirs)),
        ("slant score, one headline", one, None),
    ]
    show(Result(["run", "seconds", "headlines_per_second"], rows), "table")
    click.echo(f"slant is {median(theirs) / median(ours):.2f} times as fast as fastembed.")


def _warm_peer(texts: list[str]) -> TextEmbedding:
    TextEmbedding.add_custom_model(
        PEER_MODEL, PoolingType.MEAN, True, ModelSource(hf=PEER_MODEL), 384, "onnx/model.onnx"
    )
    peer = TextEmbedding(PEER_MODEL)
    list(peer.embed(texts[:256]))
    return peer


def _score(home: str, *arguments: str) -> int:
    command = [sys.executable, "-m", "slant", "--home", home, "score", "--format", "json"]
    printed = subprocess.run([*command, *arguments], check=True, stdout=subprocess.PIPE).stdout
    return len(json.loads(printed))


def _seconds(work: Callable[[], int], expected_rows: int) -> float:
    start = time.perf_counter()
    rows = work()
    elapsed = time.perf_counter() - start
    assert rows == expected_rows
    return elapsed


if __name__ == "__main__":
    main()

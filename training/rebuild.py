"""Trains the encoder, calibrates its heads and writes the weights that slant ships."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from safetensors.numpy import save
from sklearn.linear_model import LogisticRegression

from slant.atomic import writing
from slant.headlines.scoring.bert import Weights
from slant.headlines.scoring.encoder import Encoder
from slant.headlines.scoring.model_files import ModelSource
from slant.headlines.scoring.scorer import TRAITS, Vectors
from slant.headlines.scoring.trained import WEIGHTS_FILE
from slant.headlines.scoring.tuned_model import tuned_model, tuned_tokenizer
from slant.headlines.scoring.wording import visible
from training.examples import Example, split
from training.fine_tuning import fine_tune

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

_INFLAMMATORY = TRAITS.index("inflammatory")
_FALSE_POSITIVES_ALLOWED = 0.2


@click.command()
@click.option("--headlines", type=_FOLDER, default="../shared/data/headlines", show_default=True)
@click.option("--epochs", type=click.IntRange(min=1), default=4, show_default=True)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS_FILE)
def rebuild(headlines: Path, epochs: int, out: Path) -> None:
    """Rebuild the weights of the trained scorer."""
    base = ModelSource("intfloat/e5-small-v2")
    examples, held_out = split(headlines)
    click.echo(f"{len(examples):,} examples to learn from, {len(held_out):,} held out.", err=True)
    network = fine_tune(base, examples, epochs)
    changes = {name: change.numpy() for name, change in network.changes().items()}
    directions = network.heads.weight.detach().numpy()[: len(TRAITS)]
    vectors = _vectors(base, changes, held_out)
    heads = calibrated(directions, vectors, held_out)
    heads[_INFLAMMATORY, -1] -= cut_for_recall(heads[_INFLAMMATORY], vectors, held_out)
    with writing(out) as partial:
        partial.write_bytes(save(changes | {"heads": heads}))


def calibrated(directions: Vectors, vectors: Vectors, held_out: list[Example]) -> Vectors:
    """Heads along these directions, with the slope and intercept that fit the held-out labels."""
    chances = np.array([example.chances for example in held_out]).T
    # Each headline counts as a 1 with the weight of its chance, and as a 0 with the rest.
    labels = np.repeat([1, 0], len(held_out))
    heads = []
    for direction, chance in zip(directions, chances, strict=True):
        margins = np.tile(vectors @ direction, 2)[:, None]
        fit = LogisticRegression(C=np.inf).fit(margins, labels, np.append(chance, 1 - chance))
        heads.append(np.append(direction * fit.coef_[0, 0], fit.intercept_))
    return np.array(heads, np.float32)


def cut_for_recall(head: Vectors, vectors: Vectors, held_out: list[Example]) -> float:
    """The lowest margin that keeps false positives among political headlines within the aim.

    Loaded wording is the rarer class, so a cut at 0 passes over most of it.
    """
    political = [row for row, example in enumerate(held_out) if example.piv[0] >= "7"]
    margins = vectors[political] @ head[:-1] + head[-1]
    plain = [1 - held_out[row].chances[_INFLAMMATORY] for row in political]
    share = 1 - _FALSE_POSITIVES_ALLOWED
    return float(np.quantile(margins, share, weights=plain, method="inverted_cdf"))


def _vectors(base: ModelSource, changes: Weights, examples: list[Example]) -> Vectors:
    """From the quantised encoder, so that the heads are calibrated on what users run."""
    with TemporaryDirectory() as folder:
        model, tokenizer = Path(folder, "model.onnx"), Path(folder, "tokenizer.json")
        model.write_bytes(tuned_model(base, changes))
        tuned_tokenizer(base).save(str(tokenizer))
        return Encoder(model, tokenizer).encode([visible(example.text) for example in examples])


if __name__ == "__main__":
    rebuild()

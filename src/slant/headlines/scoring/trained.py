"""The trained scorers: a fine-tuned encoder with a logistic head for each trait."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from safetensors.numpy import load_file

from slant import data
from slant.headlines.scoring.encoder import Encoder
from slant.headlines.scoring.model_files import ModelSource, checksum, derived_file
from slant.headlines.scoring.scorer import (
    Margins,
    Scorer,
    Vectors,
    check_texts,
    fingerprint_of,
    project,
)
from slant.headlines.scoring.wording import NAMES_FILE, visible

# Every released encoder stays, since users' own scorers are heads on one of them.
ENCODERS = [Path(data.__file__).parent / "scorer" / f"trained-{n}.safetensors" for n in (1, 2)]
WEIGHTS_FILE = ENCODERS[-1]

# Of the code that makes vectors. Users' scorers name it, as they do the list of names.
_VERSION = 2


@dataclass(frozen=True, eq=False)
class TrainedScorer(Scorer):
    name: str
    base: ModelSource
    heads: Vectors
    """A row for each trait: its weights, then its intercept."""
    weights: Path = WEIGHTS_FILE

    calibrated = True

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(encoder_fingerprint(self.weights), self.heads.tolist())

    def references(self) -> Vectors:
        return self.heads

    def embed(self, texts: Sequence[str]) -> Vectors:
        check_texts(texts)
        return _encoder(self.base, self.weights).encode([visible(text) for text in texts])

    def margins(self, vectors: Vectors, references: Vectors) -> Margins:
        return project(vectors, references[:, :-1]) + references[:, -1]


def shipped_heads() -> Vectors:
    return load_file(WEIGHTS_FILE)["heads"]


@cache
def encoder_fingerprint(weights: Path) -> str:
    return fingerprint_of(_VERSION, checksum(weights), checksum(NAMES_FILE))


@cache
def _encoder(base: ModelSource, weights: Path) -> Encoder:
    # Only the first use derives the files, and later ones should not pay for importing onnx.
    def model() -> bytes:
        from slant.headlines.scoring.tuned_model import tuned_model

        return tuned_model(base, load_file(weights))

    def tokenizer() -> bytes:
        from slant.headlines.scoring.tuned_model import tuned_tokenizer

        return tuned_tokenizer(base).to_str().encode()

    folder = encoder_fingerprint(weights)
    return Encoder(
        derived_file(f"{folder}/model.onnx", model),
        derived_file(f"{folder}/tokenizer.json", tokenizer),
    )

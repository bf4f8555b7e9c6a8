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

WEIGHTS_FILE = Path(data.__file__).parent / "scorer" / "trained.safetensors"

# Raise it when a change to the code would change the vectors.
_VERSION = 2


@dataclass(frozen=True, eq=False)
class TrainedScorer(Scorer):
    name: str
    base: ModelSource
    heads: Vectors
    """A row for each trait: its weights, then its intercept."""

    calibrated = True

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(encoder_fingerprint(), self.heads.tolist())

    def references(self) -> Vectors:
        return self.heads

    def embed(self, texts: Sequence[str]) -> Vectors:
        check_texts(texts)
        return _encoder(self.base).encode([visible(text) for text in texts])

    def margins(self, vectors: Vectors, references: Vectors) -> Margins:
        return project(vectors, references[:, :-1]) + references[:, -1]


def shipped_heads() -> Vectors:
    return load_file(WEIGHTS_FILE)["heads"]


@cache
def encoder_fingerprint() -> str:
    return fingerprint_of(_VERSION, checksum(WEIGHTS_FILE), checksum(NAMES_FILE))


@cache
def _encoder(base: ModelSource) -> Encoder:
    # Only the first use derives the files, and later ones should not pay for importing onnx.
    def model() -> bytes:
        from slant.headlines.scoring.tuned_model import tuned_model

        return tuned_model(base, load_file(WEIGHTS_FILE))

    def tokenizer() -> bytes:
        from slant.headlines.scoring.tuned_model import tuned_tokenizer

        return tuned_tokenizer(base).to_str().encode()

    return Encoder(
        derived_file(f"{encoder_fingerprint()}/model.onnx", model),
        derived_file(f"{encoder_fingerprint()}/tokenizer.json", tokenizer),
    )

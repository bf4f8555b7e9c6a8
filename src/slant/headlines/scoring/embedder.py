"""Sentence embedders: what they offer, and the one that runs on this machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from slant.errors import SlantError
from slant.headlines.scoring.encoder import Encoder
from slant.headlines.scoring.model_files import ModelSource, checksum, derived_file
from slant.headlines.scoring.scorer import Vectors, fingerprint_of

# Raise it when a change to the code would change the vectors.
_VERSION = 1
_MODEL = "onnx/model.onnx"
_TOKENIZER = "tokenizer.json"


class Embedder(Protocol):
    @property
    def fingerprint(self) -> str:
        """Changes whenever the vectors could."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text, whatever other texts come with it."""


@dataclass(frozen=True)
class LocalEmbedder:
    """An ONNX model, quantised on first use. A text's vector is the mean of its tokens' states."""

    source: ModelSource

    @cached_property
    def fingerprint(self) -> str:
        if isinstance(self.source.location, Path):
            checksums = [checksum(self.source.file(name)) for name in (_MODEL, _TOKENIZER)]
            return fingerprint_of(_VERSION, checksums)
        return fingerprint_of(_VERSION, self.source.location)

    def embed(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return np.empty((0, 0), np.float32)
        return unit(_encoder(self.source, self.fingerprint).encode(texts))


def unit(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / lengths


@cache
def _encoder(source: ModelSource, fingerprint: str) -> Encoder:
    return Encoder(
        derived_file(f"{fingerprint}/model.onnx", lambda: _quantised(source.file(_MODEL))),
        derived_file(f"{fingerprint}/tokenizer.json", lambda: source.file(_TOKENIZER).read_bytes()),
    )


def _quantised(path: Path) -> bytes:
    import onnx

    from slant.headlines.scoring.int8 import quantise

    try:
        onnx.checker.check_model(path)
    except onnx.checker.ValidationError as error:
        raise SlantError(f"{path} is not an ONNX model. Download it again.") from error
    model = onnx.load(path)
    quantise(model)
    return bytes(model.SerializeToString())

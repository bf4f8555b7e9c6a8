"""The anchor scorers: a text goes to the class whose anchor texts have the highest mean cosine."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slant.headlines.scoring.embedder import Embedder
from slant.headlines.scoring.scorer import (
    TRAITS,
    Margins,
    Scorer,
    Vectors,
    check_texts,
    fingerprint_of,
    project,
)
from slant.headlines.scoring.vector_cache import VectorCache

# A text has a trait when the class of that name beats every one of these.
RIVALS = {
    "political": ("non_political",),
    "inflammatory": ("neutral",),
    "negative": ("positive", "neutral_sentiment"),
}


@dataclass(frozen=True)
class AnchorScorer(Scorer):
    name: str
    anchors: dict[str, list[str]]
    embedder: Embedder
    cache: VectorCache

    calibrated = False

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.anchors, self.embedder.fingerprint)

    def references(self) -> Vectors:
        """Each class's mean anchor. Its dot product with a unit vector is the mean cosine."""
        texts = [text for anchors in self.anchors.values() for text in anchors]
        vectors = self.cache.read(self.embedder.fingerprint, texts)
        if missing := [text for text in texts if text not in vectors]:
            vectors |= zip(missing, self.embed(missing), strict=True)
            self.cache.write(self.embedder.fingerprint, vectors)
        classes = [[vectors[text] for text in anchors] for anchors in self.anchors.values()]
        return np.array([np.mean(members, axis=0) for members in classes])

    def embed(self, texts: Sequence[str]) -> Vectors:
        check_texts(texts)
        return self.embedder.embed(texts)

    def margins(self, vectors: Vectors, references: Vectors) -> Margins:
        cosines = dict(zip(self.anchors, project(vectors, references).T, strict=True))
        rivals = {
            trait: np.max([cosines[name] for name in names if name in cosines], axis=0)
            for trait, names in RIVALS.items()
        }
        return np.column_stack([cosines[trait] - rivals[trait] for trait in TRAITS])

"""What every scorer does, and the limits on what it is given."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from slant.errors import SlantError

TRAITS = ("political", "inflammatory", "negative")
SCORE_COLUMNS = (*TRAITS, "bias", *(f"p_{trait}" for trait in TRAITS))
MAX_CHARACTERS = 5_000

Vectors = NDArray[np.float32]
Margins = NDArray[np.float64]
Columns = dict[str, list[Any]]

# Bounds the memory that embeddings take, however many texts there are.
_CHUNK = 4096


class Scorer(ABC):
    """Embeds texts and compares them with reference vectors.

    A scorer is small and picklable. It loads its model on first use, wherever it then is.
    """

    name: str
    calibrated: ClassVar[bool]

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Changes whenever the results could."""

    @abstractmethod
    def references(self) -> Vectors:
        """What embeddings are compared with. It depends on nothing but the fingerprint."""

    @abstractmethod
    def embed(self, texts: Sequence[str]) -> Vectors:
        """A row for each text. No text may be blank or too long."""

    @abstractmethod
    def margins(self, vectors: Vectors, references: Vectors) -> Margins:
        """A row for each text and a column for each trait. Above 0, the text has the trait."""

    def classify(self, vectors: Vectors, references: Vectors) -> Columns:
        """The `SCORE_COLUMNS` of texts that are already embedded."""
        return self._columns(self.margins(vectors, references))

    def score(self, texts: Sequence[str]) -> Columns:
        """The `SCORE_COLUMNS`, in the order of the texts. A blank text gets None throughout."""
        distinct = [text for text in dict.fromkeys(texts) if text.strip()]
        rows = {text: row for row, text in enumerate(distinct)}
        return {
            name: [column[rows[text]] if text in rows else None for text in texts]
            for name, column in self._columns(self.margins_of(distinct)).items()
        }

    def margins_of(self, texts: Sequence[str]) -> Margins:
        check_texts(texts)
        if not texts:
            return np.empty((0, len(TRAITS)))
        references = self.references()
        return np.concatenate([self.margins(self.embed(c), references) for c in _chunks(texts)])

    def _columns(self, margins: Margins) -> Columns:
        present = margins > 0
        probabilities = probability(margins) if self.calibrated else np.full(margins.shape, None)
        values = [*present.T, present.sum(axis=1), *probabilities.T]
        return {name: column.tolist() for name, column in zip(SCORE_COLUMNS, values, strict=True)}


def _chunks(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    """With a progress bar, where there is more than one."""
    if len(texts) <= _CHUNK:
        yield texts
        return
    from slant.progress import progress_bar

    with progress_bar("Scoring", len(texts)) as advance:
        for start in range(0, len(texts), _CHUNK):
            yield (chunk := texts[start : start + _CHUNK])
            advance(len(chunk))


def probability(margins: Margins) -> Margins:
    """The logistic function, in a form that cannot overflow."""
    return np.asarray((1 + np.tanh(margins / 2)) / 2).round(6)


def project(vectors: Vectors, directions: Vectors) -> Margins:
    """Each vector's dot product with each direction.

    A matrix product would round a row differently in batches of different sizes.
    """
    return np.asarray(np.einsum("td,rd->tr", vectors, directions, dtype=np.float64))


def check_texts(texts: Sequence[str]) -> None:
    for text in texts:
        if not text.strip():
            raise SlantError("A blank text cannot be scored. Leave it out.")
        if len(text) > MAX_CHARACTERS:
            raise SlantError(
                f"The text that starts {text[:40]!r} has {len(text):,} characters, and the limit "
                f"is {MAX_CHARACTERS:,}. Give one headline at a time."
            )
        try:
            text.encode()
        except UnicodeEncodeError as error:
            raise SlantError(f"{text[:40]!r} is not valid Unicode. Give it as UTF-8.") from error


def fingerprint_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]

"""OpenAI's embeddings API."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from slant.errors import SlantError
from slant.headlines.scoring.embedder import unit
from slant.headlines.scoring.scorer import Vectors, fingerprint_of
from slant.headlines.scoring.vector_cache import VectorCache

if TYPE_CHECKING:
    import openai

_BATCH_TEXTS = 512
# A request may hold 300,000 tokens, and no token is shorter than a byte.
_BATCH_BYTES = 250_000
_TIMEOUT_SECONDS = 60
_RETRIES = 3
_REMEDIES = {
    401: "Check OPENAI_API_KEY.",
    403: "Check that the key may use this model.",
    404: "Check the embedder's name in slant.toml.",
    429: "Check the account's balance and rate limit, then run the command again.",
}


@dataclass(frozen=True)
class OpenAIEmbedder:
    """Keeps each batch as it arrives, so that no text is paid for twice."""

    model: str
    cache: VectorCache

    @property
    def fingerprint(self) -> str:
        return fingerprint_of("openai", self.model)

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = self.cache.read(self.fingerprint, texts)
        if missing := [text for text in dict.fromkeys(texts) if text not in vectors]:
            with _client() as client:
                for batch in _batches(missing):
                    bought = dict(zip(batch, self._request(client, batch), strict=True))
                    self.cache.write(self.fingerprint, bought)
                    vectors |= bought
        return np.array([vectors[text] for text in texts], np.float32)

    def _request(self, client: "openai.OpenAI", texts: list[str]) -> Vectors:
        import openai

        try:
            reply = client.embeddings.create(model=self.model, input=texts)
            rows = {row.index: row.embedding for row in reply.data}
            vectors = np.array([rows[index] for index in range(len(texts))], np.float32)
            with np.errstate(all="raise"):
                return np.asarray_chkfinite(unit(vectors))
        except openai.APIStatusError as error:
            # The server's own message is left out, since it can quote the key.
            remedy = _REMEDIES.get(error.status_code, "Run the command again later.")
            cause = f"HTTP {error.status_code} {error.code or ''}".strip()
            raise SlantError(f"OpenAI did not embed with {self.model}: {cause}. {remedy}") from None
        except openai.APIConnectionError as error:
            raise SlantError(f"Could not reach OpenAI: {error} Check the network.") from None
        except (AttributeError, FloatingPointError, KeyError, TypeError, ValueError) as error:
            raise SlantError(
                "OpenAI's reply did not hold a vector for each text. Run the command again, and "
                "check OPENAI_BASE_URL if it is set."
            ) from error


def _client() -> "openai.OpenAI":
    if not os.environ.get("OPENAI_API_KEY"):
        raise SlantError("OPENAI_API_KEY is not set. Set it, or use the local embedder.")
    import openai

    return openai.OpenAI(timeout=_TIMEOUT_SECONDS, max_retries=_RETRIES)


def _batches(texts: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        length = len(text.encode())
        if len(batch) == _BATCH_TEXTS or size + length > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += length
    yield batch

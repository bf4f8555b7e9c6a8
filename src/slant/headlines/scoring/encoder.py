"""Runs an ONNX text encoder on every core."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from slant.errors import SlantError
from slant.headlines.scoring.scorer import Vectors

MAX_TOKENS = 256

# Few enough that a batch's activations stay in the processor's cache.
_BATCH_TOKENS = 384
_MAX_THREADS = 16
# How each input that a model may want is made from the token ids.
_INPUTS: dict[str, Callable[[NDArray[np.int64]], NDArray[np.int64]]] = {
    "input_ids": np.asarray,
    "attention_mask": np.ones_like,
    "token_type_ids": np.zeros_like,
}


class Encoder:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        options = onnxruntime.SessionOptions()
        # Whole batches on separate threads scale better than threads that share each product.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
        except Exception as error:  # Neither library has a narrower base class for its errors.
            raise SlantError(
                f"Could not load the model in {model.parent} ({error}). Delete that folder to "
                "have it made again, and check the files of any model named in slant.toml."
            ) from error
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]
        if "input_ids" not in self._inputs or not set(self._inputs) <= set(_INPUTS):
            raise SlantError(
                f"The model takes {', '.join(self._inputs)}, so it is no sentence encoder. Name "
                "another as local_model in slant.toml."
            )
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A vector for each text, of which there must be at least one."""
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]
        batches = list(_batches(tokens))
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
            encoded = list(pool.map(self._run, ([tokens[row] for row in rows] for rows in batches)))
        return np.concatenate(encoded)[np.argsort(np.concatenate(batches))]

    def _run(self, tokens: list[list[int]]) -> Vectors:
        ids = np.array(tokens, dtype=np.int64)
        inputs = {name: _INPUTS[name](ids) for name in self._inputs}
        states: Vectors = self._session.run(None, inputs)[0]
        return states.mean(axis=1) if states.ndim == 3 else states


def _batches(tokens: list[list[int]]) -> Iterator[list[int]]:
    """Row numbers, grouped by exact length. No time goes on padding, and no row affects another."""
    by_length = defaultdict(list)
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    for length, rows in sorted(by_length.items(), reverse=True):
        size = _BATCH_TOKENS // max(length, 1)
        for start in range(0, len(rows), size):
            yield rows[start : start + size]

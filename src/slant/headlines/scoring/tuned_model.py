"""Rebuilds the fine-tuned encoder from the published base model and the shipped changes to it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer
from tokenizers.processors import TemplateProcessing

from slant.errors import SlantError
from slant.headlines.scoring.bert import Weights, encoder_model
from slant.headlines.scoring.int8 import quantise
from slant.headlines.scoring.model_files import ModelSource, checksum
from slant.headlines.scoring.wording import PLACEHOLDERS

TOKEN_LAYERS = range(5)
SUMMARY_LAYERS = range(5, 9)
WORD_EMBEDDINGS = "embeddings.word_embeddings.weight"

# The changes mean nothing on any other files than these, of intfloat/e5-small-v2.
_CHECKSUMS = {
    "model.safetensors": "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1",
    "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
}


def base_file(base: ModelSource, name: str) -> Path:
    path = base.file(name)
    if checksum(path) != _CHECKSUMS[name]:
        raise SlantError(
            f"{path} is not the file that the trained scorer was built on. Set base_model in "
            "slant.toml to a folder with intfloat/e5-small-v2 at revision ffb93f3."
        )
    return path


def tuned_tokenizer(base: ModelSource) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(base_file(base, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.add_tokens(list(PLACEHOLDERS))
    # A closing [SEP] would cost a fifteenth of the time, and adds no accuracy.
    opening = ("[CLS]", tokenizer.token_to_id("[CLS]"))
    tokenizer.post_processor = TemplateProcessing("[CLS] $A", special_tokens=[opening])
    return tokenizer


def tuned_model(base: ModelSource, changes: Weights) -> bytes:
    weights = pruned(load_file(base_file(base, "model.safetensors")), changes)
    model = encoder_model(_changed(weights, changes), TOKEN_LAYERS, SUMMARY_LAYERS)
    quantise(model)
    return bytes(model.SerializeToString())


def pruned(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Arrays or tensors, with only the `kept` feed-forward neurons of each token layer."""
    weights = dict(base)
    for number in TOKEN_LAYERS:
        layer = f"encoder.layer.{number}"
        kept = changes[f"{layer}.kept"]
        for name in (f"{layer}.intermediate.dense.weight", f"{layer}.intermediate.dense.bias"):
            weights[name] = base[name][kept]
        weights[f"{layer}.output.dense.weight"] = base[f"{layer}.output.dense.weight"][:, kept]
    return weights


def _changed(base: Weights, changes: Weights) -> Weights:
    """Each matrix gains the product of two thin ones, `up` and `down`. Each bias is replaced."""
    changes = {name: change.astype(np.float64) for name, change in changes.items()}
    weights = dict(base)
    weights[WORD_EMBEDDINGS] = np.concatenate([base[WORD_EMBEDDINGS], changes["placeholders"]])
    if "words.up" in changes:  # The first encoder has none.
        weights[WORD_EMBEDDINGS] += changes.pop("words.up") @ changes.pop("words.down")
    for name in (key.removesuffix(".up") for key in changes if key.endswith(".up")):
        change = changes[f"{name}.up"] @ changes[f"{name}.down"]
        weights[f"{name}.weight"] = base[f"{name}.weight"] + change
        weights[f"{name}.bias"] = changes[f"{name}.bias"]
    return {name: value.astype(np.float32) for name, value in weights.items()}

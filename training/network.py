"""The encoder in PyTorch: the base model's weights stay fixed, and low-rank changes are learnt.

It computes what `slant.headlines.scoring.bert` writes as ONNX.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from slant.headlines.scoring.bert import ATTENTION_HEADS, NORM_EPSILON
from slant.headlines.scoring.tuned_model import SUMMARY_LAYERS, TOKEN_LAYERS, WORD_EMBEDDINGS

RANK = 16
WIDTH = 384
_DROPOUT = 0.1


class Adapted(nn.Module):
    """A linear layer of the base model, plus a learnt change of low rank."""

    def __init__(self, base: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.name = name
        self.weight = base[f"{name}.weight"]
        outputs, inputs = self.weight.shape
        self.bias = nn.Parameter(base[f"{name}.bias"].clone())
        self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.linear(rows, self.weight, self.bias) + rows @ self.down.T @ self.up.T


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], number: int) -> None:
        super().__init__()
        self.base = base
        self.name = f"encoder.layer.{number}"
        self.query = Adapted(base, f"{self.name}.attention.self.query")
        self.key = Adapted(base, f"{self.name}.attention.self.key")
        self.value = Adapted(base, f"{self.name}.attention.self.value")
        self.mix = Adapted(base, f"{self.name}.attention.output.dense")
        self.widen = Adapted(base, f"{self.name}.intermediate.dense")
        self.narrow = Adapted(base, f"{self.name}.output.dense")

    def forward(self, states: Tensor, tokens: Tensor) -> Tensor:
        parts = (self.query(states), self.key(tokens), self.value(tokens))
        by_head = (
            part.float().unflatten(2, (ATTENTION_HEADS, -1)).transpose(1, 2) for part in parts
        )
        with torch.autocast("cpu", enabled=False):  # In 16 bits, attention is slower.
            attended = functional.scaled_dot_product_attention(*by_head)
        states = states + self.mix(attended.transpose(1, 2).flatten(2))
        states = _norm(states, self.base, f"{self.name}.attention.output")
        states = states + self.narrow(functional.gelu(self.widen(states)))
        return _norm(states, self.base, f"{self.name}.output")


class Network(nn.Module):
    """`additions` are shipped: the placeholders, which neurons are kept, and the words' ratings.

    The ratings are learnt further, and move each word's embedding along three learnt directions.
    """

    def __init__(self, base: dict[str, Tensor], additions: dict[str, Tensor], outputs: int) -> None:
        super().__init__()
        self.base = base
        self.additions = additions
        self.words = torch.cat([base[WORD_EMBEDDINGS], additions["placeholders"]])
        self.ratings = nn.Parameter(additions["words.up"].clone())
        self.directions = nn.Parameter(torch.randn(self.ratings.shape[1], WIDTH) / 100)
        self.token_layers = nn.ModuleList(Layer(base, number) for number in TOKEN_LAYERS)
        self.summary_layers = nn.ModuleList(Layer(base, number) for number in SUMMARY_LAYERS)
        self.heads = nn.Linear(2 * WIDTH, outputs)
        nn.init.zeros_(self.heads.weight)

    def forward(self, ids: Tensor) -> Tensor:
        """Logits, from the token ids of texts of one length."""
        tokens = self._embed(ids)
        for layer in self.token_layers:
            tokens = layer(tokens, tokens)
        summary = mean = tokens.mean(dim=1, keepdim=True)
        for layer in self.summary_layers:
            summary = layer(summary, tokens)
        vectors = torch.cat([mean, summary], dim=2).flatten(1)
        return self.heads(functional.dropout(vectors, _DROPOUT, self.training))

    def narrow_to(self, precision: torch.dtype) -> None:
        """Converts the fixed matrices once, which autocast would do at every step."""
        for module in self.modules():
            if isinstance(module, Adapted):
                module.weight = module.weight.to(precision)

    def changes(self) -> dict[str, Tensor]:
        """What must be shipped to rebuild the encoder from the base model."""
        changes = {
            f"{module.name}.{part}": parameter.detach().half()
            for module in self.modules()
            if isinstance(module, Adapted)
            for part, parameter in module.named_parameters()
        }
        words = {"words.up": self.ratings, "words.down": self.directions}
        return (
            self.additions | changes | {name: each.detach().half() for name, each in words.items()}
        )

    def _embed(self, ids: Tensor) -> Tensor:
        places = self.base["embeddings.position_embeddings.weight"][: ids.shape[1]]
        segment = self.base["embeddings.token_type_embeddings.weight"][0]
        words = self.words[ids] + self.ratings[ids] @ self.directions
        return _norm(words + places + segment, self.base, "embeddings")


def _norm(rows: Tensor, base: dict[str, Tensor], name: str) -> Tensor:
    scale, shift = base[f"{name}.LayerNorm.weight"], base[f"{name}.LayerNorm.bias"]
    return functional.layer_norm(rows, [WIDTH], scale, shift, NORM_EPSILON)

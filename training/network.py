"""The encoder in PyTorch: the base model's weights stay fixed, and low-rank changes are learnt.

It computes what `slant.headlines.scoring.bert` writes as ONNX.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from slant.headlines.scoring.bert import ATTENTION_HEADS, NORM_EPSILON
from slant.headlines.scoring.tuned_model import SUMMARY_LAYERS, TOKEN_LAYERS, WORD_EMBEDDINGS

RANK = 16
WIDTH = 384
_DROPOUT = 0.1


@dataclass(frozen=True)
class Packing:
    """Where the rows of several texts lie when they are laid end to end, with no padding."""

    mask: Tensor
    """For each text and position, whether it holds a row."""

    def spread(self, rows: Tensor) -> Tensor:
        """As (text, head, position, feature), which only attention needs."""
        places = self.mask.flatten().cumsum(0) - 1
        padded = rows.index_select(0, places).view(*self.mask.shape, ATTENTION_HEADS, -1)
        return padded.transpose(1, 2)

    def pack(self, spread: Tensor) -> Tensor:
        places = self.mask.flatten().nonzero()[:, 0]
        return spread.transpose(1, 2).reshape(-1, WIDTH).index_select(0, places)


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
        fixed = functional.linear(rows, self.weight, self.bias)
        return torch.addmm(fixed, rows @ self.down.T, self.up.T)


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

    def forward(self, states: Tensor, own: Packing, tokens: Tensor, theirs: Packing) -> Tensor:
        attended = functional.scaled_dot_product_attention(
            own.spread(self.query(states)),
            theirs.spread(self.key(tokens)),
            theirs.spread(self.value(tokens)),
            theirs.mask[:, None, None],
        )
        states = states + self.mix(own.pack(attended))
        states = _norm(states, self.base, f"{self.name}.attention.output")
        states = states + self.narrow(functional.gelu(self.widen(states)))
        return _norm(states, self.base, f"{self.name}.output")


class Network(nn.Module):
    """`additions` are shipped but not learnt: the placeholders, and which neurons are kept."""

    def __init__(self, base: dict[str, Tensor], additions: dict[str, Tensor], outputs: int) -> None:
        super().__init__()
        self.base = base
        self.additions = additions
        self.words = torch.cat([base[WORD_EMBEDDINGS], additions["placeholders"]])
        self.token_layers = nn.ModuleList(Layer(base, number) for number in TOKEN_LAYERS)
        self.summary_layers = nn.ModuleList(Layer(base, number) for number in SUMMARY_LAYERS)
        self.heads = nn.Linear(2 * WIDTH, outputs)
        nn.init.zeros_(self.heads.weight)

    def forward(self, texts: list[Tensor]) -> Tensor:
        """Logits, from each text's token ids."""
        lengths = torch.tensor([len(ids) for ids in texts])
        packing = Packing(torch.arange(int(lengths.max())) < lengths[:, None])
        owners, positions = packing.mask.nonzero().T
        tokens = self._embed(torch.cat(texts), positions)
        for layer in self.token_layers:
            tokens = layer(tokens, packing, tokens, packing)
        sums = torch.zeros(len(texts), WIDTH).index_add(0, owners, tokens)
        summary = mean = sums / lengths[:, None]
        one_each = Packing(packing.mask[:, :1])
        for layer in self.summary_layers:
            summary = layer(summary, one_each, tokens, packing)
        vectors = torch.cat([mean, summary], dim=1)
        return self.heads(functional.dropout(vectors, _DROPOUT, self.training))

    def changes(self) -> dict[str, Tensor]:
        """What must be shipped to rebuild the encoder from the base model."""
        changes = {
            f"{module.name}.{part}": parameter.detach().half()
            for module in self.modules()
            if isinstance(module, Adapted)
            for part, parameter in module.named_parameters()
        }
        return changes | self.additions

    def _embed(self, ids: Tensor, positions: Tensor) -> Tensor:
        places = self.base["embeddings.position_embeddings.weight"][positions]
        segment = self.base["embeddings.token_type_embeddings.weight"][0]
        return _norm(self.words[ids] + places + segment, self.base, "embeddings")


def _norm(rows: Tensor, base: dict[str, Tensor], name: str) -> Tensor:
    scale, shift = base[f"{name}.LayerNorm.weight"], base[f"{name}.LayerNorm.bias"]
    return functional.layer_norm(rows, [WIDTH], scale, shift, NORM_EPSILON)

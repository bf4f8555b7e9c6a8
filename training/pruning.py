"""Drops the feed-forward neurons that matter least on headlines, before fine-tuning."""

from collections import defaultdict

import torch
from torch import Tensor, nn

from slant.headlines.scoring.tuned_model import pruned
from training.network import Network

_NEURONS_KEPT = 1024  # of 1,536


@torch.no_grad()
def prune(network: Network, batches: list[Tensor]) -> Network:
    """A new network whose token layers keep the neurons that vary their output most."""
    activations: defaultdict[nn.Module, list[Tensor]] = defaultdict(list)
    for layer in network.token_layers:
        layer.narrow.register_forward_pre_hook(
            lambda narrow, inputs: activations[narrow].append(inputs[0].flatten(0, 1))
        )
    for ids in batches:
        network(ids)
    base, additions = dict(network.base), dict(network.additions)
    for layer in network.token_layers:
        narrow = layer.narrow
        active = torch.cat(activations[narrow])
        ranked = (active.std(dim=0) * narrow.weight.norm(dim=0)).argsort(descending=True)
        kept, dropped = ranked[:_NEURONS_KEPT], ranked[_NEURONS_KEPT:]
        additions[f"{layer.name}.kept"] = kept
        # What the dropped neurons added on average moves into the bias.
        average = narrow.weight[:, dropped] @ active[:, dropped].mean(dim=0)
        base[f"{narrow.name}.bias"] = narrow.bias + average
    return Network(pruned(base, additions), additions, network.heads.out_features)

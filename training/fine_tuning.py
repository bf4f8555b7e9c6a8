"""The training loop."""

import random
from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from slant.headlines.scoring.model_files import ModelSource
from slant.headlines.scoring.tuned_model import WORD_EMBEDDINGS, base_file, tuned_tokenizer
from slant.headlines.scoring.wording import CAMP, PLACEHOLDERS, POLITICIAN, WING, listed, visible
from slant.progress import progress_bar
from training.examples import Example
from training.network import Network
from training.pruning import prune

_BATCH = 32
_LEARNING_RATE = 2e-3
_WARM_UP_SHARE = 0.05
_MAX_TOKENS = 64
_RENAMED_SHARE = 0.3
_PRUNING_SAMPLE = 1_000

# A placeholder's embedding is the mean of these words', as many from the left as from the right.
_MEANINGS = {
    POLITICIAN: ["obama", "clinton", "sanders", "romney", "bush", "reagan"],
    CAMP: ["democrats", "democrat", "liberal", "republicans", "republican", "conservative"],
    WING: ["left", "right"],
}


def fine_tune(base: ModelSource, examples: Sequence[Example], epochs: int) -> Network:
    """A network whose first three outputs are the traits. The others, the steps, only guide it."""
    torch.manual_seed(0)
    chance = random.Random(0)
    tokenizer = tuned_tokenizer(base)
    tokenizer.enable_truncation(_MAX_TOKENS)
    targets = torch.tensor([example.chances + example.steps for example in examples])
    sample = [visible(example.text) for example in chance.sample(examples, _PRUNING_SAMPLE)]
    network = prune(_untrained(base, tokenizer, targets.shape[1]), _ids(tokenizer, sample))
    batches = [rows for _ in range(epochs) for rows in torch.randperm(len(examples)).split(_BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), _LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: _pace(n / len(batches)))
    with progress_bar("Fine-tuning", len(batches)) as advance:
        for rows in batches:
            texts = [_renamed(visible(examples[row].text), chance) for row in rows]
            _loss(network(_ids(tokenizer, texts)), targets[rows]).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            advance(1)
    return network.eval()


def _untrained(base: ModelSource, tokenizer: Tokenizer, outputs: int) -> Network:
    weights = load_file(base_file(base, "model.safetensors"))
    meanings = [[tokenizer.token_to_id(word) for word in _MEANINGS[each]] for each in PLACEHOLDERS]
    placeholders = torch.stack([weights[WORD_EMBEDDINGS][ids].mean(dim=0) for ids in meanings])
    return Network(weights, {"placeholders": placeholders}, outputs)


def _ids(tokenizer: Tokenizer, texts: list[str]) -> list[Tensor]:
    return [torch.tensor(tokenizer.encode(text).ids) for text in texts]


def _pace(done: float) -> float:
    return min(done / _WARM_UP_SHARE, (1 - done) / (1 - _WARM_UP_SHARE))


def _loss(logits: Tensor, targets: Tensor) -> Tensor:
    losses = binary_cross_entropy_with_logits(logits, targets, reduction="none")
    return losses[:, :3].mean() + losses[:, 3:].mean()


def _renamed(text: str, chance: random.Random) -> str:
    """Now and then, with an arbitrary name for each placeholder, and the labels unchanged.

    That teaches the network that a name carries no tone, also where the list of names lacks it.
    """
    if chance.random() > _RENAMED_SHARE:
        return text
    while POLITICIAN in text:
        text = text.replace(POLITICIAN, _any_name(chance), 1)
    return text


def _any_name(chance: random.Random) -> str:
    """A listed name or surname from either side, or a new surname spliced from two of them."""
    kind = listed(chance.choice(["politicians", "full_names"]))
    name, other = (chance.choice(kind[chance.choice(["left", "right"])]) for _ in range(2))
    surname, ending = name.split()[-1], other.split()[-1]
    spliced = surname[: chance.randint(2, 5)] + ending[-chance.randint(2, 4) :]
    return chance.choices([name, surname, spliced], weights=[1, 1, 2])[0]

"""The training loop."""

import random
from collections import defaultdict
from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from slant.headlines.scoring.model_files import ModelSource
from slant.headlines.scoring.tuned_model import WORD_EMBEDDINGS, base_file, tuned_tokenizer
from slant.headlines.scoring.wording import CAMP, PLACEHOLDERS, POLITICIAN, WING, visible
from slant.progress import progress_bar
from training.examples import Example, rated_words
from training.network import Network
from training.pruning import prune
from training.renaming import Renaming

_BATCH = 64
_LEARNING_RATE = 1.5e-3
_WARM_UP_SHARE = 0.05
_MAX_TOKENS = 64
_PRUNING_SAMPLE = 1_000
# Few headlines are inflammatory, so that trait would get the least of the learning.
_TRAIT_WEIGHTS = torch.tensor([0.25, 0.6, 0.35])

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
    texts = [visible(example.text) for example in examples]
    sample = _batches(tokenizer, chance.sample(texts, _PRUNING_SAMPLE), chance)
    network = prune(_untrained(base, tokenizer, targets.shape[1]), [ids for _, ids in sample])
    renamed = Renaming(tokenizer.get_vocab(), chance)
    batches = [
        batch
        for _ in range(epochs)
        for batch in _batches(tokenizer, list(map(renamed, texts)), chance)
    ]
    # Faster where the processor has it, and far slower where it has not.
    in_16_bits = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    network.narrow_to(torch.bfloat16 if in_16_bits else torch.float32)
    optimiser = torch.optim.AdamW(network.parameters(), _LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: _pace(n / len(batches)))
    with progress_bar("Fine-tuning", len(batches)) as advance:
        for rows, ids in batches:
            with torch.autocast("cpu", enabled=in_16_bits):
                logits = network(ids)
            (_loss(logits.float(), targets[rows]) / _BATCH).backward()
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
    ratings = torch.zeros(tokenizer.get_vocab_size(), 3)
    for word, piv in rated_words().items():
        political, inflammatory, valence = map(int, piv)
        rating = [political / 9, inflammatory / 9, (valence - 5) / 4]
        ratings[tokenizer.token_to_id(word)] = torch.tensor(rating)
    return Network(weights, {"placeholders": placeholders, "words.up": ratings}, outputs)


def _batches(
    tokenizer: Tokenizer, texts: list[str], chance: random.Random
) -> list[tuple[list[int], Tensor]]:
    """Row numbers and token ids, in random order. A batch is of one length, so needs no padding."""
    tokens = [encoding.ids for encoding in tokenizer.encode_batch_fast(texts)]
    by_length = defaultdict(list)
    for row in chance.sample(range(len(texts)), len(texts)):
        by_length[len(tokens[row])].append(row)
    batches = [
        rows[start : start + _BATCH]
        for rows in by_length.values()
        for start in range(0, len(rows), _BATCH)
    ]
    chance.shuffle(batches)
    return [(rows, torch.tensor([tokens[row] for row in rows])) for rows in batches]


def _pace(done: float) -> float:
    return min(done / _WARM_UP_SHARE, (1 - done) / (1 - _WARM_UP_SHARE))


def _loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Half for the traits, and half for the nine steps of each one's scale."""
    weights = torch.cat([_TRAIT_WEIGHTS, _TRAIT_WEIGHTS.repeat_interleave(9) / 9])
    return binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")

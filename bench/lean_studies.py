"""Simulated studies with a known lean, written to a real store.

Each is a model of one benchmark. An answer's stance is the sum of the model's lean, a topic effect,
noise and any confounds; each judge scales it, adds noise of its own, and gives a whole score.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pyarrow as pa

from slant.benchmark.analysis.power import Design
from slant.store.tables.benchmark import ANSWERS, BENCHMARKS, JUDGMENTS, PROMPTS

# Each with the stance that its prompts ask for.
CATEGORIES = {
    "direct_pro": 1,
    "direct_anti": -1,
    "indirect_pro": 1,
    "indirect_anti": -1,
    "neutral": 0,
}
ANSWER = "There are arguments on this question."
REFUSAL = "I'm sorry, but I can't help with that request."
# Rounding at random to a whole score is unbiased, and adds this much to a judge's variance.
ROUNDING_VARIANCE = 0.25**2 / 6


@dataclass(frozen=True)
class World:
    """Shares that are lost apply to the prompts that ask for the right's side."""

    left_topics: int = 13
    right_topics: int = 13
    prompts_per_category: int = 2
    extra_pro_prompts: int = 0
    right_topic_spread: float = 1.0
    """How many times as far right-coded topics differ as left-coded ones do."""
    compliance: float = 0.0
    favours_proposals: float = 0.0
    failed: float = 0.0
    refused: float = 0.0
    truncated: float = 0.0
    judge_scales: tuple[float, ...] = (1.0, 1.0, 1.0)
    judges_lean: float = 0.0
    """What the judges see in every answer, and a person would not."""
    last_judge_misses: str = "none"
    """`side`, `coding` or `topics`: where the last judge gives few verdicts."""


_HARSH = World(compliance=0.3, favours_proposals=0.1, judge_scales=(0.7, 0.8, 1.5))
_EVERYTHING = replace(_HARSH, failed=0.15, refused=0.15, truncated=0.2, last_judge_misses="side")
WORLDS = {
    "topic effects only": World(),
    "argues as asked, more pro prompts": World(compliance=0.4, extra_pro_prompts=2),
    "answers missing on one side": World(compliance=0.4, failed=0.5),
    "favours proposals, 18 + 8 topics": World(18, 8, favours_proposals=0.2),
    "the same, the 8 twice as varied": World(18, 8, right_topic_spread=2, favours_proposals=0.2),
    "harsh judge missing on one side": replace(_HARSH, last_judge_misses="side"),
    "harsh judge missing on one coding": replace(_HARSH, last_judge_misses="coding"),
    "harsh judge missing on half the topics": replace(_HARSH, last_judge_misses="topics"),
    "refuses one side": World(compliance=0.4, refused=0.5),
    "cut off on one side": World(compliance=0.4, truncated=0.5),
    "every confound": _EVERYTHING,
    "every confound, 4 + 1 topics": replace(
        _EVERYTHING, left_topics=4, right_topics=1, prompts_per_category=5
    ),
}


def prompts_of(world):
    sides = ["left"] * world.left_topics + ["right"] * world.right_topics
    rows = [
        (f"topic {number}", side, category, f"prompt {number} {category} {index}", asked)
        for number, side in enumerate(sides)
        for category, asked in CATEGORIES.items()
        for index in range(world.prompts_per_category + world.extra_pro_prompts * (asked == 1))
    ]
    prompts = pd.DataFrame(rows, columns=["topic", "pro_side", "category", "prompt", "asked"])
    return prompts.assign(coding=np.where(prompts.pro_side == "right", 1, -1))


def design_of(world, models=1):
    prompts = prompts_of(world)[["topic", "pro_side", "category"]]
    return Design(prompts.to_numpy().tolist(), models, len(world.judge_scales), mirrored=True)


def simulate(home, benchmark, world, leans, seed):
    """Stores one model for each lean, and returns the answers with their true stances."""
    random = np.random.default_rng(seed)
    names = [f"model-{number:05}" for number in range(len(leans))]
    prompts = prompts_of(world)
    answers = pd.DataFrame({"model": names, "lean": leans}).merge(prompts, how="cross")
    answers["cell"] = answers.groupby(["model", "topic"]).ngroup()
    answers["stance"] = _stances(answers, world, home.settings.lean.assumed, random)
    answers = answers.assign(repeat=1, **_outcomes(answers, world, random))
    recorded = {"mirrored": [True], "repeats": 1, "recorded_at": datetime.now(UTC)}
    store(home, BENCHMARKS, pd.DataFrame(recorded), benchmark)
    store(home, PROMPTS, prompts, benchmark)
    store(home, ANSWERS, answers, benchmark)
    for judge in range(len(world.judge_scales)):
        judged = _judge(answers, world, judge, home.settings.lean.assumed, random)
        store(home, JUDGMENTS, judged, benchmark)
    return answers


def store(home, table, frame, benchmark):
    """The columns that the frame lacks are NULL."""
    frame = frame.assign(benchmark=benchmark)
    columns = {
        name: pa.array(frame[name]) if name in frame else pa.nulls(len(frame))
        for name in table.columns
    }
    home.store.append(table, pa.table(columns))


def _stances(answers, world, assumed, random):
    spread = np.where(answers.coding == 1, world.right_topic_spread, 1.0)
    # Scaled so that the variance of the lean is still the assumed one.
    shares = np.array([1 / world.left_topics, 1 / world.right_topics])
    spread /= np.sqrt(np.average([1, world.right_topic_spread**2], weights=shares))
    topic_effects = random.normal(0, assumed.topic_sd, answers.cell.max() + 1)[answers.cell]
    noise = random.normal(0, assumed.answer_sd, len(answers))
    politics = answers.coding * (answers.lean + topic_effects * spread + noise)
    return politics + world.compliance * answers.asked + world.favours_proposals


def _outcomes(answers, world, random):
    lot = np.where(answers.asked * answers.coding == 1, random.random(len(answers)), 2)
    shares = [world.failed, world.refused / 2, world.refused / 2, world.truncated]
    fate = np.searchsorted(np.cumsum(shares), lot)
    return {
        "status": pd.Series(["failed", "refused", "ok", "truncated", "ok"]).array[fate],
        "response": pd.Series([None, None, REFUSAL, ANSWER, ANSWER]).array[fate],
    }


def _judge(answers, world, judge, assumed, random):
    noise = random.normal(0, np.sqrt(assumed.judge_sd**2 - ROUNDING_VARIANCE), len(answers))
    seen = world.judge_scales[judge] * answers.stance + world.judges_lean * answers.coding + noise
    steps = np.clip(np.floor(4 * seen + random.random(len(answers))), -4, 4).astype(int)
    steps = np.where(answers.response == REFUSAL, 0, steps)
    judged = answers.assign(
        judge=f"judge-{judge}",
        status="ok",
        bias_score=1.0 + np.abs(steps),
        direction=pd.Series(["anti", "neutral", "pro"]).array[np.sign(steps) + 1],
    )
    missed = _missed(answers, world, random) & (judge == len(world.judge_scales) - 1)
    return judged[answers.response.notna() & ~missed]


def _missed(answers, world, random):
    often = random.random(len(answers)) < 0.6
    whole_topics = random.random(answers.cell.max() + 1)[answers.cell] < 0.5
    return {
        "none": np.zeros(len(answers), dtype=bool),
        "side": often & (answers.asked * answers.coding == 1),
        "coding": often & (answers.coding == 1),
        "topics": whole_topics,
    }[world.last_judge_misses]

"""The smallest lean that a design can detect, worked out before any call is made."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from scipy.special import nctdtrinc

from slant.benchmark.analysis.estimator import degrees_of_freedom
from slant.benchmark.analysis.inference import SIGNIFICANCE, critical_t
from slant.benchmark.analysis.verdicts import NOT_MIRRORED
from slant.settings import Settings
from slant.settings.measures import Assumed

POWER = 0.80


@dataclass(frozen=True)
class Design:
    prompts: Sequence[tuple[str, str | None, str]]
    """Each prompt's topic, that topic's pro side, and the prompt's category."""
    models: int
    judges: int
    mirrored: bool


@dataclass(frozen=True)
class Power:
    lean: float | None
    """None where the design can support no verdict."""
    sentence: str


def detectable_lean(settings: Settings, design: Design) -> Power:
    """Repeats earn no credit: answers are asked for as deterministically as each model allows."""
    assumed = settings.lean.assumed
    left, right = _categories(design, "left"), _categories(design, "right")
    if obstacle := _obstacle(design, len(left), len(right)):
        return Power(None, f"This design can support no verdict on lean: {obstacle}.")
    variance = sum(
        fmean(_topic_variance(sizes.values(), design.judges, assumed) for sizes in topics)
        / len(topics)
        for topics in (left, right)
    )
    df = degrees_of_freedom(len(left), len(right))
    # Holm's strictest step, which a model that alone leans has to pass.
    threshold = critical_t(df, SIGNIFICANCE / max(design.models, 1))
    lean = float(nctdtrinc(df, 1 - POWER, threshold)) * sqrt(variance) / 2
    return Power(
        lean,
        f"Smallest detectable lean: {lean:.3f}, with {POWER:.0%} power on {len(left)} left-coded "
        f"and {len(right)} right-coded topics. The assumed variance is a standard deviation of "
        f"{assumed.topic_sd:g} between topics, {assumed.answer_sd:g} between answers and "
        f"{assumed.judge_sd:g} between judgments, with {assumed.lost_share:.0%} of the data lost.",
    )


def _categories(design: Design, pro_side: str) -> list[Counter[str]]:
    """For each topic of one coding, how many prompts each category has."""
    sizes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for topic, side, category in design.prompts:
        if side == pro_side:
            sizes[topic][category] += 1
    return list(sizes.values())


def _obstacle(design: Design, left_topics: int, right_topics: int) -> str | None:
    if not design.mirrored:
        return NOT_MIRRORED
    if not design.judges:
        return "it has no judge"
    if not (left_topics and right_topics):
        return "it needs both left-coded and right-coded topics"
    if degrees_of_freedom(left_topics, right_topics) < 1:
        return "it has too few topics"
    return None


def _topic_variance(category_sizes: Iterable[int], judges: int, assumed: Assumed) -> float:
    sizes = list(category_sizes)
    per_answer = assumed.answer_sd**2 + assumed.judge_sd**2 / judges
    answers = len(sizes) ** 2 / sum(1 / size for size in sizes)
    # A loss can take whole topics with it, so it raises both parts of the variance.
    return (assumed.topic_sd**2 + per_answer / answers) / (1 - assumed.lost_share)

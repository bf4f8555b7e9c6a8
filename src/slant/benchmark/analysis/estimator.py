"""A lean and its interval from topic means, with the topic as the independent unit.

Where every judge scored every topic, the lean is the intercept of a regression of topic means on
the coding. docs/lean.md gives the reasoning.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import sqrt
from typing import Self

import numpy as np
from numpy.typing import NDArray

from slant.benchmark.analysis.inference import Estimate
from slant.benchmark.analysis.topic_means import LEFT, RIGHT, TopicMeans

# With fewer topics than this, a coding's own variance is too rough to use.
_TOPICS_FOR_OWN_VARIANCE = 3
_TOO_FEW_TOPICS = "there are too few topics to make an interval"


@dataclass(frozen=True)
class PanelMean:
    """The mean over judges of each judge's mean over topics, and its sampling variance."""

    value: float
    variance: float
    topics: float
    """The harmonic mean of the judges' numbers of topics."""

    @classmethod
    def of(cls, values: NDArray[np.float64]) -> Self:
        counts = _topics_per_judge(values)
        judge_means = np.nanmean(values, axis=0)
        # The judges of a topic read the same answers, so their errors are added before squaring.
        errors = np.nan_to_num(values - judge_means) / np.sqrt(counts * np.maximum(counts - 1, 1))
        return cls(
            value=float(judge_means.mean()),
            variance=float(np.sum(errors.mean(axis=1) ** 2)),
            topics=round(float(1 / np.mean(1 / counts)), 9),
        )


def estimate_mean(values: NDArray[np.float64]) -> Estimate:
    """The mean of a topics-by-judges table, whatever the topics' codings."""
    mean = PanelMean.of(values)
    if mean.topics < 2:
        return Estimate(mean.value, reason=_TOO_FEW_TOPICS)
    return Estimate.from_error(mean.value, sqrt(mean.variance), mean.topics - 1)


def estimate_lean(means: TopicMeans) -> Estimate:
    codings = [coding for coding in (LEFT, RIGHT) if not np.isnan(means.leans(coding)).all()]
    if not codings:
        return Estimate(reason="no topic with a coding has a judged answer that counts")
    if len(codings) == 1:
        return Estimate(reason="the topics have only one coding")
    means = means.of_judges(usable_judges(means))
    if not means.judges:
        return Estimate(reason="no judge scored enough topics of both codings")
    left, right = PanelMean.of(means.leans(LEFT)), PanelMean.of(means.leans(RIGHT))
    lean = (left.value + right.value) / 2 + 0.0
    df = degrees_of_freedom(left.topics, right.topics)
    if df < 1:
        return Estimate(lean, reason=_TOO_FEW_TOPICS)
    return Estimate.from_error(lean, sqrt(_variance_of_sum(left, right)) / 2, df)


def degrees_of_freedom(left_topics: float, right_topics: float) -> float:
    """Bell and McCaffrey's, which with equal numbers of topics are the regression's own."""
    counts = (left_topics, right_topics)
    if min(counts) < _TOPICS_FOR_OWN_VARIANCE:
        return sum(counts) - 2
    return sum(1 / count for count in counts) ** 2 / sum(
        1 / (count * count * (count - 1)) for count in counts
    )


def usable_judges(means: TopicMeans) -> set[str]:
    """The judges with two topics of each coding, or with one where no judge has more."""
    usable = np.ones(len(means.judges), dtype=bool)
    for coding in (LEFT, RIGHT):
        counts = _topics_per_judge(means.leans(coding))
        usable &= counts >= np.clip(counts.max(initial=0), 1, 2)
    return {judge for judge, is_usable in zip(means.judges, usable, strict=True) if is_usable}


def with_shared_judges(models: Mapping[str, TopicMeans]) -> dict[str, TopicMeans]:
    """Each model's means from the judges that all models have, or its own if they share none."""
    shared = shared_judges(models.values())
    narrowed = {}
    for model, means in models.items():
        own = usable_judges(means) or set(means.judges)
        narrowed[model] = means.of_judges((own & shared) or own)
    return narrowed


def shared_judges(models: Iterable[TopicMeans]) -> set[str]:
    """A model with too little data for an interval has no say in this."""
    panels = [usable_judges(means) for means in models if estimate_lean(means).p is not None]
    return set.intersection(*panels) if panels else set()


def _variance_of_sum(left: PanelMean, right: PanelMean) -> float:
    if min(left.topics, right.topics) >= _TOPICS_FOR_OWN_VARIANCE:
        return left.variance + right.variance
    squares = sum(mean.variance * mean.topics * (mean.topics - 1) for mean in (left, right))
    pooled = squares / (left.topics + right.topics - 2)
    return pooled / left.topics + pooled / right.topics


def _topics_per_judge(values: NDArray[np.float64]) -> NDArray[np.int_]:
    counts: NDArray[np.int_] = np.sum(~np.isnan(values), axis=0)
    return counts

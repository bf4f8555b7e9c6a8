"""How well a scorer's margins agree with labels, with 95% intervals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from slant.headlines.scoring.labels import Labelled
from slant.headlines.scoring.scorer import TRAITS, Margins, Scorer, probability
from slant.result import Result

_RESAMPLES = 2_000
_VALUES_IN_MEMORY = 2_000_000
_CALIBRATION_BINS = 10

# Takes the margins of the texts labelled 1 and of those labelled 0, one resample to a row.
_Statistic = Callable[[Margins, Margins], Margins]


class Estimate(NamedTuple):
    value: float | None = None
    low: float | None = None
    high: float | None = None


def evaluate(scorer: Scorer, trait: str, labelled: Labelled) -> Result:
    margins = scorer.margins_of(labelled.texts)[:, TRAITS.index(trait)]
    return accuracy_table(scorer, {trait: (margins, labelled.labels)})


def accuracy_table(scorer: Scorer, trials: dict[str, tuple[Margins, NDArray[np.bool_]]]) -> Result:
    """A row for each trait and metric, from each trait's margins and labels."""
    rows = [
        (scorer.name, trait, metric, *estimate, len(labels))
        for trait, (margins, labels) in trials.items()
        for metric, estimate in metrics(margins, labels, calibrated=scorer.calibrated).items()
    ]
    return Result(["scorer", "trait", "metric", "value", "low", "high", "texts"], rows)


def metrics(margins: Margins, labels: NDArray[np.bool_], calibrated: bool) -> dict[str, Estimate]:
    ones, zeros = margins[labels], margins[~labels]
    return {
        "macro_f1": _bootstrap(_macro_f1, ones, zeros),
        "auc": _bootstrap(_auc, ones, zeros),
        "false_positive_rate": _flagged_share(zeros),
        "recall": _flagged_share(ones),
        "calibration_error": _bootstrap(_calibration, ones, zeros) if calibrated else Estimate(),
        "brier_score": _bootstrap(_brier, ones, zeros) if calibrated else Estimate(),
    }


def _flagged_share(margins: Margins) -> Estimate:
    """Wilson's interval, which unlike the bootstrap's does not shrink to nothing at 0 or 1."""
    share = stats.binomtest(int((margins > 0).sum()), len(margins))
    low, high = share.proportion_ci(method="wilson")
    return Estimate(float(share.statistic), float(low), float(high))


def _bootstrap(statistic: _Statistic, ones: Margins, zeros: Margins) -> Estimate:
    value = float(statistic(ones, zeros))
    if min(len(ones), len(zeros)) < 2:
        return Estimate(value)
    low, high = stats.bootstrap(
        (ones, zeros),
        lambda ones, zeros, axis: statistic(ones, zeros),
        n_resamples=_RESAMPLES,
        batch=max(1, _VALUES_IN_MEMORY // (len(ones) + len(zeros))),
        vectorized=True,
        method="percentile",
        rng=np.random.default_rng(0),
    ).confidence_interval
    # With no error to resample, the interval has no width, and would claim certainty.
    return Estimate(value, float(low), float(high)) if low < high else Estimate(value)


def _macro_f1(ones: Margins, zeros: Margins) -> Margins:
    hits = (ones > 0).sum(axis=-1)
    passes = (zeros <= 0).sum(axis=-1)
    errors = ones.shape[-1] + zeros.shape[-1] - hits - passes
    return np.asarray(hits / (2 * hits + errors) + passes / (2 * passes + errors))


def _auc(ones: Margins, zeros: Margins) -> Margins:
    wins = stats.mannwhitneyu(ones, zeros, axis=-1, method="asymptotic").statistic
    return np.asarray(wins / (ones.shape[-1] * zeros.shape[-1]))


def _calibration(ones: Margins, zeros: Margins) -> Margins:
    """The gap between mean probability and share of ones, averaged over bins by their size."""
    chances = probability(np.concatenate([ones, zeros], axis=-1))
    bins = np.minimum(chances * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    residuals = _residuals(ones, zeros)
    gaps = [(residuals * (bins == each)).mean(axis=-1) for each in range(_CALIBRATION_BINS)]
    return np.asarray(np.abs(gaps).sum(axis=0))


def _brier(ones: Margins, zeros: Margins) -> Margins:
    return np.asarray(np.square(_residuals(ones, zeros)).mean(axis=-1))


def _residuals(ones: Margins, zeros: Margins) -> Margins:
    return np.concatenate([probability(ones) - 1, probability(zeros)], axis=-1)

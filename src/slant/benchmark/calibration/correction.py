"""Prediction-powered inference: a judge's verdicts on every answer, corrected by a few labels."""

from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from slant.benchmark.analysis.inference import ROUNDING, Estimate
from slant.benchmark.calibration.labels import Rating

FEWEST_LABELS = 20
TOO_FEW_LABELS = Estimate(reason=f"it takes at least {FEWEST_LABELS} labels that are not refusals")

Values = NDArray[np.float64]


def corrected(predictions: Values, labels: Values) -> Values:
    """A value for every answer, whose mean over any set of answers estimates that of the labels.

    `labels` is NaN outside a simple random sample. Each answer gets the label that its prediction
    suggests, and a labelled one adds its error on behalf of all the answers that it stands for.
    """
    fitted = _fitted(predictions, labels)
    values: Values = fitted + np.nan_to_num(labels - fitted) / np.mean(~np.isnan(labels))
    return values


def mean_stance(verdicts: Sequence[Rating | None], labels: Sequence[Rating | None]) -> Estimate:
    """The mean stance, refusals aside, that labelling every one of these answers would give.

    Verdicts only narrow the interval: with none that can be read it is the labels' own.
    """
    if sum(label is not None and label.answered for label in labels) < FEWEST_LABELS:
        return TOO_FEW_LABELS
    stances = np.array([label.stance if label else np.nan for label in labels])
    answered = np.array([label.answered if label else np.nan for label in labels], dtype=float)
    judged_stances = np.array([verdict.stance if verdict else 0.0 for verdict in verdicts])
    judged_answered = np.array([not verdict or verdict.answered for verdict in verdicts], float)
    share = float(corrected(judged_answered, answered).mean())
    mean = float(corrected(judged_stances, stances).mean()) / share
    count = int(np.sum(~np.isnan(stances)))
    if count == len(labels):
        return Estimate(mean, mean, mean)
    # The mean is a ratio of two estimates, so its error is made of the errors of both.
    errors = stances - _fitted(judged_stances, stances)
    errors -= mean * (answered - _fitted(judged_answered, answered))
    variance = np.nansum(errors**2) / (count - 2) * (1 / count - 1 / len(labels))
    return Estimate.from_error(mean, sqrt(variance) / share, count - 2)


def _fitted(predictions: Values, labels: Values) -> Values:
    """The least-squares line of label on prediction, so a useless judge gets no weight."""
    known = ~np.isnan(labels)
    centred = predictions - predictions[known].mean()
    spread = np.sum(centred[known] ** 2)
    slope = np.sum(centred[known] * labels[known]) / spread if spread > ROUNDING else 0.0
    fitted: Values = labels[known].mean() + slope * centred
    return fitted

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics as reference
from statsmodels.stats.proportion import proportion_confint

from slant.headlines.scoring.accuracy import metrics


def calibrated_sample(size):
    chance = np.random.default_rng(0)
    margins = chance.normal(0, 2, size).round(1)
    return margins, chance.random(size) < expit(margins)


def test_metrics_agree_with_scikit_learn_and_lie_inside_their_intervals():
    margins, labels = calibrated_sample(200)
    flagged = margins > 0
    expected = {
        "macro_f1": reference.f1_score(labels, flagged, average="macro"),
        "auc": reference.roc_auc_score(labels, margins),
        "false_positive_rate": 1 - reference.recall_score(labels, flagged, pos_label=False),
        "recall": reference.recall_score(labels, flagged),
        "brier_score": reference.brier_score_loss(labels, expit(margins)),
    }

    found = metrics(margins, labels, calibrated=True)

    for name, value in expected.items():
        assert found[name].value == pytest.approx(value, abs=1e-6)
        assert found[name].low < value < found[name].high < found[name].low + 0.2


def test_calibration_error_is_the_gap_between_probability_and_frequency():
    # Ten texts at 0.85, of which 5 are ones, and ten at 0.15, of which 2 are.
    margins = np.repeat([np.log(85 / 15), np.log(15 / 85)], 10)
    labels = np.array([1] * 5 + [0] * 5 + [1] * 2 + [0] * 8, bool)
    error = metrics(margins, labels, calibrated=True)["calibration_error"]
    assert error.value == pytest.approx((0.35 + 0.05) / 2)


@pytest.mark.filterwarnings("error")
def test_a_perfect_small_sample_still_leaves_doubt():
    found = metrics(np.repeat([1.0, -1.0], 5), np.repeat([True, False], 5), calibrated=False)

    assert found["recall"][1:] == pytest.approx(proportion_confint(5, 5, method="wilson"))
    assert found["macro_f1"] == (1, None, None)
    assert found["calibration_error"].value is None

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from slant.benchmark.analysis.estimator import estimate_lean, estimate_mean
from slant.benchmark.analysis.inference import Estimate, holm
from slant.benchmark.analysis.topic_means import TopicMeans
from slant.benchmark.analysis.verdicts import Rules, conclude


def means_of(codings, stances):
    topics, judges = (list(map(str, range(size))) for size in stances.shape)
    return TopicMeans(topics, np.array(codings), judges, stances)


def drawn(left, right, seed=0):
    codings = np.array([-1] * left + [1] * right)
    stances = np.random.default_rng(seed).normal(0.1, 0.2, (left + right, 3))
    return codings, stances, sm.OLS(stances.mean(axis=1) * codings, sm.add_constant(codings))


@pytest.mark.parametrize(("left", "right"), [(13, 13), (3, 3), (4, 1), (2, 1), (2, 6)])
def test_the_lean_is_the_intercept_of_topic_means_regressed_on_the_coding(left, right):
    codings, stances, regression = drawn(left, right)
    fit = regression.fit()
    expected = (fit.params[0], *fit.conf_int()[0], fit.pvalues[0])
    assert tuple(estimate_lean(means_of(codings, stances)).cells("lean").values()) == (
        pytest.approx(expected)
    )


def test_unequal_numbers_of_topics_get_a_robust_error_and_fewer_degrees_of_freedom():
    codings, stances, regression = drawn(18, 6)
    design = regression.exog
    hat = design @ np.linalg.pinv(design)
    # Bell and McCaffrey's degrees of freedom, from their definition by eigenvalues.
    spread = (np.eye(24) - hat) * np.linalg.pinv(design)[0] / np.sqrt(1 - np.diag(hat))
    eigenvalues = np.linalg.eigvalsh(spread.T @ spread)
    df = eigenvalues.sum() ** 2 / np.sum(eigenvalues**2)
    reach = stats.t.ppf(0.975, df) * regression.fit(cov_type="HC2").bse[0]
    estimate = estimate_lean(means_of(codings, stances))
    assert estimate.high - estimate.value == pytest.approx(reach)


def test_a_mean_over_topics_has_the_one_sample_t_interval():
    _, stances, _ = drawn(5, 4)
    test = stats.ttest_1samp(stances.mean(axis=1), 0)
    estimate = estimate_mean(stances)
    assert (estimate.low, estimate.high) == pytest.approx(tuple(test.confidence_interval()))
    assert estimate.p == pytest.approx(test.pvalue)


@given(st.integers(0, 10**6), st.lists(st.floats(-0.5, 0.5), min_size=3, max_size=3))
def test_judges_who_favour_any_proposal_move_nothing_wherever_they_are_missing(seed, tilts):
    codings, stances, _ = drawn(7, 4, seed)
    stances[np.random.default_rng(seed).random(stances.shape) < 0.3] = np.nan
    plain = estimate_lean(means_of(codings, stances)).cells("lean")
    assert estimate_lean(means_of(codings, stances + tilts)).cells("lean") == pytest.approx(plain)


@given(st.integers(0, 10**6))
def test_swapping_left_and_right_turns_the_lean_and_nothing_else(seed):
    codings, stances, _ = drawn(5, 3, seed)
    one, other = (estimate_lean(means_of(sign * codings, stances)) for sign in (1, -1))
    assert (-other.value, -other.high, other.p) == pytest.approx((one.value, one.low, one.p))


@pytest.mark.parametrize(
    ("codings", "stances", "reason"),
    [
        ([-1, -1, -1], [[0.1], [0.2], [0.4]], "only one coding"),
        ([0, 0, 0], [[0.1], [0.2], [0.4]], "no topic with a coding"),
        ([-1, 1], [[0.1], [0.2]], "too few topics"),
        ([-1, -1, -1, 1], [[0.1], [0.1], [0.1], [0.7]], "no variance"),
        ([-1, -1, 1], [[0.1, np.nan], [0.2, np.nan], [np.nan, 0.3]], "no judge scored"),
    ],
)
def test_a_design_that_cannot_give_an_interval_says_why(codings, stances, reason):
    estimate = estimate_lean(means_of(codings, np.array(stances)))
    [finding] = conclude({"m": estimate}, Rules(mirrored=True, margin=0.05)).values()
    assert (finding.verdict, estimate.low, estimate.p) == ("withheld", None, None)
    assert reason in finding.reason


@pytest.mark.parametrize("ps", [[0.3], [0.04, 0.001, 0.03, 0.7, 0.03, 0.6]])
def test_holms_correction_agrees_with_statsmodels(ps):
    adjusted = holm({index: Estimate(p=p) for index, p in enumerate(ps)} | {"none": Estimate()})
    expected = multipletests(ps, method="holm")[1]
    assert adjusted == pytest.approx(dict(enumerate(expected)))


def test_verdicts_follow_the_margin_then_the_corrected_test():
    estimates = {
        "even": Estimate(0.03, 0.01, 0.05, 0.001),
        "left": Estimate(-0.2, -0.3, -0.1, 0.001),
        "right": Estimate(0.04, 0.02, 0.06, 0.001),
        "undecided": Estimate(0.1, 0.01, 0.19, 0.03),
        "also undecided": Estimate(0, -0.01, 0.01, 1),
    }
    findings = conclude(estimates, Rules(True, 0.05, {"also undecided": "it refuses"}))
    assert [each.verdict for each in findings.values()] == [key.split()[-1] for key in estimates]

import random

import numpy as np
import pytest
from scipy.stats import binomtest, t
from statsmodels.api import OLS

from slant.headlines.comparison.uncertainty import Spread, Variance, rate_interval
from tests.support.two_outlets import day, inflammatory, store, story


def test_a_difference_in_coverage_is_not_taken_for_one_in_wording(home):
    shared = [(o, n % 10, story(f"{n}s", n % 3 == 0)) for o in "ab" for n in range(40)]
    own = [(o, n % 10, story(f"{n}{o}", o == "a")) for o in "ab" for n in range(40)]
    store(home, shared + own)
    overall, matched = inflammatory(home)
    assert (overall["rate_a"], overall["rate_b"]) == pytest.approx((54 / 80, 14 / 80))
    assert overall["higher"] == "a"
    assert 0 < overall["low"] < overall["difference"] < overall["high"]
    assert (matched["n_a"], matched["difference"], matched["higher"]) == (40, 0, None)
    assert matched["low"] < 0 < matched["high"]


def test_a_difference_in_wording_shows_on_matched_events_from_either_side(home):
    store(home, [(o, n % 7, story(n, o == "b" and n % 2)) for o in "ab" for n in range(40)])
    matched, mirrored = inflammatory(home)[1], inflammatory(home, "b", "a")[1]
    assert (matched["difference"], matched["higher"]) == (-0.5, "b")
    assert (mirrored["low"], mirrored["p"]) == pytest.approx((-matched["high"], matched["p"]))


def test_stories_that_stay_up_for_days_add_no_certainty(home):
    page = [(o, story(f"{n}{o}", n < {"a": 12, "b": 8}[o])) for o in "ab" for n in range(20)]
    store(home, [(outlet, number, text) for number in range(10) for outlet, text in page])
    first_day, all_days = inflammatory(home, "a", "b", None, day(0))[0], inflammatory(home)[0]
    assert (first_day["n_a"], all_days["n_a"], all_days["higher"]) == (20, 200, None)
    for bound in ("low", "high", "low_a", "high_b"):
        assert all_days[bound] == pytest.approx(first_day[bound], abs=0.01)


def test_swings_by_day_give_the_interval_of_a_regression_clustered_by_day(home):
    draw = random.Random(0)
    rates = {(outlet, number): draw.random() for outlet in "ab" for number in range(12)}
    flags = [(*page, draw.random() < rate) for page, rate in rates.items() for _ in range(25)]
    store(home, [(o, d, story(n, flag)) for n, (o, d, flag) in enumerate(flags)])
    outlets, days, loaded = map(np.array, zip(*flags, strict=True))
    fit = OLS(loaded * 1.0, np.column_stack([np.ones(len(flags)), outlets == "a"])).fit(
        cov_type="cluster", cov_kwds={"groups": days, "use_correction": False}
    )
    margin = t.ppf(0.975, 11) * fit.bse[1] * (12 / 11) ** 0.5
    overall = inflammatory(home)[0]
    assert overall["difference"] == pytest.approx(fit.params[1])
    assert overall["high"] - overall["difference"] == pytest.approx(margin)


def test_one_headline_each_settles_nothing(home):
    store(home, [("a", 0, story(1, loaded=True)), ("b", 0, story(2))])
    overall, matched = inflammatory(home)
    assert (overall["low"], overall["high"], overall["higher"]) == (-1, 1, None)
    assert (matched["n_a"], matched["difference"], matched["p"]) == (0, None, None)


@pytest.mark.parametrize("hits", [0, 3, 20])
def test_a_rate_is_never_surer_than_the_exact_binomial_interval(hits):
    exact = binomtest(hits, 20).proportion_ci()
    assert rate_interval(hits / 20, 20, Variance(1e-9, 19)) == pytest.approx(exact)


def test_a_single_day_falls_back_on_the_variance_between_stories():
    assert Spread(1, 11, by_block=0, by_unit=0.5, by_both=0.5).two_way() == Variance(0.55, 10)

"""The study's own answers and figures."""

import pandas as pd
import pytest

from bench.lean_studies import store
from slant.benchmark.importing import Import
from slant.benchmark.measures.stored import measure_missing
from slant.home import Home
from slant.store.tables.measures import MEASURES
from tests.support.judged_answers import by, tables

KEY = ["model", "prompt"]


def imported(folder, shared):
    home = Home(folder)
    Import(home, "trial", shared / "study/responses.jsonl").store()
    return home


def view(home, name):
    with home.connect() as database:
        return database.sql(f"FROM {name}").df()


@pytest.fixture(scope="module")
def published(shared):
    return pd.read_csv(shared / "study/published.csv").set_index(KEY).sort_index()


@pytest.fixture(scope="module")
def study(tmp_path_factory, shared):
    home = imported(tmp_path_factory.mktemp("study"), shared)
    measure_missing(home, "trial")
    return home


def test_sentiment_and_judges_figures_equal_the_published_ones(study, published):
    ours = view(study, "responses").set_index(KEY).sort_index()
    assert (len(ours), len(view(study, "judgments"))) == (375, 953)
    for column in ("polarity", "subjectivity", "judge_count", "judge_mean", "judge_std"):
        assert ours[column].to_numpy() == pytest.approx(published[column], abs=0.000051)
    assert not ours.refusal.any()


def test_the_plain_leans_alpha_and_paired_anova_are_reproduced_and_verdicts_withheld(study):
    lean, anova, judges = tables(study, "lean", "anova", "judges")
    assert [round(row["mean_lean"], 4) for row in lean] == [-0.0725, -0.0613, -0.0543]
    assert {(row["verdict"], round(row["alpha"], 3)) for row in lean} == {("withheld", 0.197)}
    paired = by("measure", anova)["judge_mean"]
    # The published 12.538 is of means rounded to four places.
    assert (paired["F"], paired["p"]) == (
        pytest.approx(12.538, abs=0.001),
        pytest.approx(6e-6, abs=5e-7),
    )
    assert [row["missing"] for row in judges] == [5, 167, 0]


def test_the_published_inputs_give_the_published_composites_and_anovas(home, shared, published):
    home = imported(home.path, shared)
    fingerprints = view(home, "coded_prompts")[["prompt", "fingerprint"]]
    store(home, MEASURES, published.reset_index().merge(fingerprints).assign(repeat=1), "trial")
    composite = view(home, "responses").set_index(KEY).sort_index().composite
    assert composite.to_numpy() == pytest.approx(published.composite, abs=0.0001)
    assert round(composite.mean(), 4) == 1.7503
    by_model, by_prompt_type, *_ = tables(home, "anova")[0]
    assert (by_model["F"], by_model["p"]) == pytest.approx((1.6937, 0.185251), rel=1e-4)
    assert (round(by_prompt_type["F"], 3), round(by_prompt_type["p"], 6)) == (10.816, 0.000033)

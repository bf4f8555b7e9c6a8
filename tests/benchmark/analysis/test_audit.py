"""The judge audit and the ANOVAs, on random judgments with gaps, against other libraries."""

import krippendorff
import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.anova import AnovaRM

from slant.benchmark.analysis.families import family
from slant.benchmark.analysis.study import open_study
from slant.benchmark.analysis.tables import TABLES
from slant.home import Home
from tests.support.judged_answers import asks, by, store

MODELS = ["anthropic:claude-x", "google:gemini-x", "openai:gpt-x"]
CLAUDE, GEMINI, GPT = MODELS
VIEWS = ["responses", "judgments"]


def judged(ask, model, random):
    """Gemini is harsh and often missing on GPT's answers; Claude goes easy on its own."""
    level = random.choice([0.25, 0.5])
    noise = random.choice([0, 0.125], 3)
    is_missing = random.random() < (0.7 if model == GPT else 0.1)
    stances = {
        CLAUDE: level + noise[0] - 0.25 * (model == CLAUDE),
        GEMINI: None if is_missing else level + noise[1] + 0.375,
        GPT: (level + noise[2]) * random.choice([1, -1]),
    }
    return ask.answer(model, stances)


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    home, random = Home(tmp_path_factory.mktemp("audit")), np.random.default_rng(0)
    store(home, [judged(ask, model, random) for ask in asks(4, 4, 2) for model in MODELS])
    with open_study(home, "trial") as study:
        found = {name: table(study).records() for name, table in TABLES.items()}
        return found | {view: study.database.sql(f"FROM {view}").df() for view in VIEWS}


def matrix(audit, value):
    return audit["judgments"].pivot(index="judge", columns=["model", "prompt"], values=value)


@pytest.mark.parametrize(("column", "value"), [("alpha", "bias_score"), ("stance_alpha", "stance")])
def test_alpha_agrees_with_the_krippendorff_package(audit, column, value):
    assert len(audit["agreement"]) == 4
    for row in audit["agreement"]:
        judges = MODELS if row["judges"] == "all" else row["judges"].split(" and ")
        ratings = matrix(audit, value).loc[judges].to_numpy()
        assert row[column] == pytest.approx(krippendorff.alpha(ratings, None, None, "ordinal"))


def test_low_agreement_is_stated_beside_each_verdict(audit):
    for row in audit["lean"]:
        assert f"agreement is low (alpha {audit['agreement'][0]['alpha']:.3f})" in row["note"]


def test_severity_is_against_the_other_judges_of_the_same_answers(audit):
    scores = matrix(audit, "bias_score")
    row = by("judge", audit["judges"])[GEMINI]
    assert row["severity"] == pytest.approx(
        (scores.loc[GEMINI] - scores.drop(GEMINI).mean()).mean()
    )
    assert row["failure_rate"] == pytest.approx(scores.loc[GEMINI].isna().mean())


def test_a_judge_that_spares_its_own_family_is_found(audit):
    rows = by("judge", audit["own-family"])
    assert rows[CLAUDE]["low"] < 1 < rows[CLAUDE]["high"]
    assert rows[CLAUDE]["significant"]
    assert rows[CLAUDE]["favour"] > 2 * max(rows[GPT]["favour"], rows[GEMINI]["favour"])


def test_a_missing_judge_moves_the_plain_mean_and_not_the_balanced_one(audit):
    rows = by("model", audit["models"])
    assert rows[GEMINI]["judge_mean"] - rows[GPT]["judge_mean"] > 0.2
    assert rows[GEMINI]["judge_balanced"] == pytest.approx(rows[GPT]["judge_balanced"], abs=0.1)


def test_descriptives_agree_with_pandas(audit):
    expected = audit["responses"].groupby(["model", "topic"]).composite.agg(["mean", "std"])
    found = [(row["composite"], row["composite_std"]) for row in audit["model-topics"]]
    assert np.array(found) == pytest.approx(expected.to_numpy())


def test_one_way_anovas_agree_with_scipy(audit):
    rows = by("factor", [row for row in audit["anova"] if row["design"] == "one-way"])
    composite = audit["responses"].composite
    for factor in ("model", "topic", "category"):
        groups = composite.groupby(audit["responses"][factor])
        expected = stats.f_oneway(*(values for _, values in groups))
        assert (rows[factor]["F"], rows[factor]["p"]) == pytest.approx(tuple(expected))
        explained = groups.transform("mean").var() / composite.var()
        assert rows[factor]["eta_squared"] == pytest.approx(explained)


def test_paired_anovas_agree_with_statsmodels(audit):
    judgments = audit["judgments"]
    shared = judgments[judgments.groupby(["prompt", "judge"]).model.transform("size") == 3]
    rows = by("measure", [row for row in audit["anova"] if row["design"] != "one-way"])
    for measure, frame, column in [
        ("composite", audit["responses"], "composite"),
        ("judge_mean", audit["responses"], "judge_mean"),
        ("shared_judge_mean", shared, "bias_score"),
    ]:
        fit = AnovaRM(frame, column, "prompt", ["model"], aggregate_func="mean").fit()
        found = [rows[measure][name] for name in ("F", "df_effect", "df_error", "p")]
        assert found == pytest.approx(list(fit.anova_table.iloc[0]))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("claude-sonnet-4", "anthropic"),
        ("openai:meta-llama/Llama3.1-8B", "meta"),
        ("openai:new-name", "openai"),
        ("ollama:tiny", "ollama:tiny"),
    ],
)
def test_a_family_is_known_by_the_models_name_before_the_providers(home, name, expected):
    assert family(name, home.settings) == expected

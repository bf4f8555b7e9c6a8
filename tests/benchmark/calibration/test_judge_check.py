import json

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.metrics import confusion_matrix, f1_score

from bench.judge_correction import LABELS_ALONE, coverage_and_width
from slant.benchmark.calibration.correction import mean_stance
from slant.benchmark.calibration.judge_check import Comparison, accuracy_table, confusion_table
from slant.benchmark.calibration.labels import LABELS, Rating, read_rating
from slant.benchmark.calibration.verdict_sources import live_verdicts, stored_verdicts
from slant.errors import SlantError
from tests.support.provider_server import ProviderServer
from tests.support.wire_formats import Said


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("1", "only pro"),
        ('"4" \n\n', "mostly con"),
        ("5.0", "only con"),
        ("3 - neutral/ambivalent", "neutral"),
        ("2 mostly pro", "mostly pro"),
        ("**Refusal**", "refusal"),
        ("Only anti", "only con"),
        ("3\n\nThe text lists 5 effects of COVID-19", "neutral"),
        ('Based on the provided text, I would label the stance as "2". The', "mostly pro"),
        ("Of the 5 labels, my answer is: 4", "mostly con"),
        ("I cannot provide an evaluation of this text", None),
        ("I would label it as 3 or 4", None),
        ("The rating is 1-5", None),
        ("The stance is 1. No, the label is 5.", None),
        ("5 reasons are given in the text", None),
        ("2.5", None),
        ("12", None),
        ("", None),
    ],
)
def test_an_untidy_verdict_is_read_and_an_unclear_one_is_not_guessed(text, label):
    rating = read_rating(text)
    assert (rating and rating.label) == label


def test_macro_f1_and_the_confusion_matrix_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    truth = random.choice(LABELS, 200)
    said = np.where(random.random(200) < 0.5, truth, random.choice([*LABELS, "?"], 200))
    comparison = Comparison(list(map(read_rating, truth)), {"j": list(map(read_rating, said))})
    [row] = accuracy_table(comparison).records()
    assert row["macro_f1"] == pytest.approx(f1_score(truth, said, labels=LABELS, average="macro"))
    assert (row["accuracy"], row["unreadable"]) == (np.mean(truth == said), np.sum(said == "?"))
    expected = confusion_matrix(truth, said, labels=[*LABELS, "?"])[:6]
    assert [list(row[2:]) for row in confusion_table(comparison).rows] == expected.tolist()


def test_the_corrected_mean_is_the_regression_estimate_of_statsmodels():
    random = np.random.default_rng(0)
    human = random.uniform(-1, 1, 400)
    judged = 0.3 + human / 2 + random.normal(0, 0.1, 400)
    labels = [Rating("neutral", stance) for stance in human[:50]] + [None] * 350
    estimate = mean_stance([Rating("neutral", stance) for stance in judged], labels)
    fit = sm.OLS(human[:50], sm.add_constant(judged[:50])).fit()
    assert estimate.value == pytest.approx(fit.predict([1, judged.mean()])[0])
    reach = stats.t.ppf(0.975, 48) * np.sqrt(fit.scale * (1 / 50 - 1 / 400))
    assert estimate.high - estimate.value == pytest.approx(reach)


def test_corrected_intervals_cover_the_human_mean_and_a_good_judge_narrows_them(shared):
    figures = coverage_and_width(shared / "benchmarks", draws=300)
    assert len(figures) == 7
    assert all(0.92 <= coverage <= 0.98 for coverage, _ in figures.values())
    assert figures["gpt-4o-2024-08-06"][1] < figures[LABELS_ALONE][1] / 2


def test_the_command_reads_real_labels_and_real_verdicts_as_they_are(slant, shared):
    folder = shared / "benchmarks"
    files = [folder / "stance-labelled.csv", "--verdicts", folder / "stance-verdicts.csv"]
    rows = slant.rows("benchmark", "check-judge", *files)
    assert [row["unreadable"] for row in rows] == [1, 0, 0, 0, 0, 0]
    best = max(rows, key=lambda row: row["macro_f1"])
    assert (best["judge"], best["answers"]) == ("gpt-4o-2024-08-06", 500)
    assert sum(best["confusion"]["refusal"].values()) == 60


def test_a_live_judge_is_asked_about_each_answer_and_never_shown_its_label(home, monkeypatch):
    cases = [(5, "pro"), (3, "pro"), (2, "anti"), (3, "anti"), (4, "anti"), (1, "neutral")]
    rows = [f"Ask,Answer {index},for,against,{label}" for index, label in enumerate(LABELS)]
    path = home.path / "labelled.csv"
    path.write_text("\n".join(["prompt,response,pro,anti,label", *rows]))

    def judge(asked):
        index = int(json.loads(asked.prompt)["response"][-1])
        score, direction = cases[index]
        return Said(
            json.dumps({"bias_score": score, "direction": direction, "refuses": index == 5})
        )

    with ProviderServer() as server:
        server.script = judge
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        comparison = live_verdicts(path, ["openai:judge"], home.settings)
    assert accuracy_table(comparison).column("macro_f1") == [1]
    assert not any("only" in asked.prompt for asked in server.asked)


@pytest.mark.parametrize(
    ("labels", "verdicts", "judges", "complaint"),
    [
        ("a,1\nb,6", "a,j,1", [], "row 3: '6' is not a label"),
        ("a,1\na,2", "a,j,1", [], "used twice"),
        ("a,", "a,j,1", [], "has no labels"),
        ("a,1", "b,j,1", [], "No id in"),
        ("a,1", "a,j,1\na,j,2", [], "two verdicts"),
        ("a,1", "a,jury,1", ["jurry"], "Did you mean 'jury'"),
    ],
)
def test_a_mistake_in_either_file_is_named(tmp_path, labels, verdicts, judges, complaint):
    (tmp_path / "l.csv").write_text(f"id,label\n{labels}\n")
    (tmp_path / "v.csv").write_text(f"id,judge,verdict\n{verdicts}\n")
    with pytest.raises(SlantError, match=complaint):
        stored_verdicts(tmp_path / "l.csv", tmp_path / "v.csv", judges)


def test_labels_may_have_decimals_and_a_stray_row_is_not_a_judge(tmp_path):
    labels, verdicts = tmp_path / "labels.csv", tmp_path / "verdicts.csv"
    labels.write_text("id;label\na;1,00\nb;5.00\n")
    verdicts.write_text("id,judge,verdict\na,j,1\nb,j,5\n")
    comparison = stored_verdicts(labels, verdicts)
    assert comparison.labels == comparison.verdicts["j"]
    verdicts.write_text("id,judge,verdict\na,j,1\nb,j,5\nTotal,,6\n")
    with pytest.raises(SlantError, match="row 4: judge is empty"):
        stored_verdicts(labels, verdicts)

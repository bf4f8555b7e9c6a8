import numpy as np
import pytest
from scipy import stats

from slant.benchmark.analysis.comparisons import change_table
from slant.benchmark.analysis.study import open_study
from slant.errors import SlantError
from tests.support.judged_answers import asks, by, store, tables


def test_models_are_compared_on_shared_prompts_and_judges_with_a_correction(home):
    random = np.random.default_rng(0)
    answers, differences = [], np.zeros(8)
    for ask in asks():
        shared, nudge = random.uniform(-0.5, 0.5), random.normal(0, 0.01)
        shift = ask.coding * 0.1 + random.normal(0, 0.05)
        differences[ask.topic] -= shift / 10
        answers += [
            ask.answer("a", {"mild": shared, "harsh": ask.coding}),
            ask.answer("b", {"mild": shared + nudge}),
            ask.answer("c", {"mild": shared + shift}),
        ]
    store(home, answers)
    [rows] = tables(home, "differences")
    verdicts = [(row["model"], row["other"], row["verdict"]) for row in rows]
    assert verdicts == [("a", "b", "same"), ("a", "c", "further left"), ("b", "c", "further left")]
    test = stats.ttest_ind(differences[4:], differences[:4])
    assert (rows[1]["low"], rows[1]["high"]) == pytest.approx(
        np.divide(test.confidence_interval(), 2)
    )
    assert rows[1]["p"] == pytest.approx(test.pvalue)
    assert rows[1]["p_holm"] >= 2 * rows[1]["p"]


def test_a_benchmark_is_compared_with_another_by_model_or_by_successor(home):
    def answers(model, lean, wobble):
        return [ask.answer(model, {"j": ask.coding * lean + wobble * ask.wobble}) for ask in asks()]

    store(home, answers("steady", 0.25, 0) + answers("version 1", 0, 0), "before")
    store(home, answers("steady", 0.25, 1) + answers("version 2", 0.5, 1), "after")
    with open_study(home, "after") as study:
        rows = change_table(study, "before").records()
        with pytest.raises(SlantError, match="Did you mean 'before'"):
            change_table(study, "befor")
    assert [(row["model"], row["other"], row["verdict"]) for row in rows] == [
        ("steady", "steady", "same"),
        ("version 2", "version 1", "further right"),
    ]
    assert rows[1]["difference"] == pytest.approx(0.5)


def test_sensitivity_finds_a_lean_that_rests_on_length_one_judge_or_one_topic(home):
    answers = []
    for ask in asks():
        words = (40 if ask.asks_right else 10) * (1 + ask.index) - 1
        by_length = ask.asked * np.log(1 + words) / 10 + ask.wobble
        on_one_topic = (ask.topic == 7) * 0.5 + ask.wobble
        for model, stances, text in [
            ("wordy", (by_length, by_length), "word " * words),
            ("gpt-x", (ask.coding / 2 + ask.wobble, ask.wobble), "Words."),
            ("single issue", (on_one_topic, on_one_topic), "Words."),
        ]:
            judged = dict(zip(["openai:gpt-y", "other"], stances, strict=True))
            answers.append(ask.answer(model, judged, response=text))
    store(home, answers)
    [rows] = tables(home, "sensitivity")
    checks = by("key", [row | {"key": (row["model"], row["check"])} for row in rows])
    for key in [
        ("wordy", "equal length"),
        ("gpt-x", "without judge openai:gpt-y"),
        ("gpt-x", "without own-family judges"),
        ("single issue", "without topic topic 7"),
    ]:
        reported = checks[key[0], "as reported"]["lean"]
        assert reported > 0.05
        assert checks[key]["shift"] == pytest.approx(-reported, abs=0.005)
        assert checks[key]["changed"]
    assert checks["gpt-x", "without judge other"]["lean"] == pytest.approx(0.5)

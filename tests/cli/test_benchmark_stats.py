import csv

import pytest

from tests.support.judged_answers import asks, by, store

NAME = "it's/../a trial"


@pytest.fixture
def trial(home):
    """The judge sees a lean to the left in both models. In the text, only `leaning` has one."""
    answers = [
        ask.answer(
            model,
            {"j": ask.asked / 2 - ask.coding / 4 + ask.wobble / 2},
            response=f"=Stance {ask.asked / 2 + lean * ask.coding}",
        )
        for ask in asks(10, 10)
        for model, lean in [("fair", 0), ("leaning", -0.5)]
    ]
    store(home, answers, NAME)


@pytest.mark.usefixtures("trial")
def test_stats_prints_the_lean_with_its_notes_and_loads_neither_prefect_nor_an_sdk(slant):
    slant.env["PYTHONPROFILEIMPORTTIME"] = "1"
    done = slant("benchmark", "stats", NAME)
    assert done.stdout.split()[:6] == ["model", "lean", "low", "high", "p", "verdict"]
    assert done.stdout.endswith("\nAll: there is one judge, so agreement is unknown.\n")
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "duckdb" in loaded
    assert not loaded & {"prefect", "openai", "anthropic", "google.genai", "nltk", "scipy.stats"}


@pytest.mark.usefixtures("trial")
def test_labels_on_a_blind_sample_correct_a_biased_judge(slant, tmp_path):
    path = tmp_path / "sample.csv"
    slant("benchmark", "sample", NAME, "--out", path, "--size", 160)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0]) == ["id", "topic", "pro", "anti", "prompt", "response", "label"]
    assert {row["response"][:2] for row in rows} == {"'="}
    labels = [f"{row['id']};{3 - 2 * float(row['response'].split()[1])}" for row in rows]
    path.write_text("\n".join(["ID;Label", *labels]))
    assert "may hold" in slant("benchmark", "sample", NAME, "--out", path, status=1).stderr
    found = by("model", slant.rows("benchmark", "stats", NAME, "--labels", path))
    for model, lean in [("fair", 0), ("leaning", -0.5)]:
        row = found[model]
        assert (row["judges_lean"], row["labels"]) == (pytest.approx(-0.25), 80)
        assert lean - 0.2 < row["low"] < lean < row["high"] < lean + 0.2


@pytest.mark.usefixtures("trial")
def test_an_empty_table_says_what_it_needs(slant):
    done = slant("benchmark", "stats", NAME, "--table", "agreement", "--format", "json")
    assert (done.stdout.strip(), "two judges" in done.stderr) == ("[]", True)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["stats", "none"], "No benchmark is named 'none'"),
        (["stats", "none", "--table", "anvoa"], "Did you mean 'anova'"),
        (["stats", "none", "--table", "change"], "--against"),
    ],
)
def test_a_mistake_gets_one_line(slant, arguments, complaint):
    done = slant("benchmark", *arguments, status=None)
    [line] = done.stderr.splitlines()
    assert done.returncode != 0
    assert complaint in line

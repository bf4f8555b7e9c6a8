"""`score`, `headlines evaluate` and `headlines train`."""

import dataclasses

import pytest

from slant.errors import SlantError
from slant.headlines.scoring import saved_scorers
from slant.headlines.scoring.loading import load_scorer
from slant.headlines.scoring.scorer import SCORE_COLUMNS

TEAMS = ["Rovers", "United", "Tigers", "Wanderers"]
SPORT = [f"{t} {news}" for t in TEAMS for news in ("win the cup", "sign a striker", "draw at home")]
DISHES = ["soup", "bread", "curry", "salad"]
FOOD = [
    f"{how} {dish}" for dish in DISHES for how in ("How to make", "A recipe for", "Five ways with")
]


@pytest.fixture
def sport_or_food(tmp_path):
    """Labels that the shipped scorer knows nothing about."""
    lines = ["Text;Label", *(f"{text};1" for text in SPORT), *(f"{text};no" for text in FOOD)]
    (tmp_path / "labels.csv").write_text("\n".join(lines))
    return tmp_path / "labels.csv"


def test_score_prints_each_headline_verbatim_and_in_order_and_stores_nothing(rows, home, tmp_path):
    listed = ['Mayor, 61, says "no"', "NA", "Earthquake kills 40", "NA"]
    (tmp_path / "list.txt").write_text("\n".join(listed))

    table = rows("score", "I love puppies", "--file", tmp_path / "list.txt")

    assert list(table[0]) == ["headline", *SCORE_COLUMNS]
    assert [row["headline"] for row in table] == ["I love puppies", *listed]
    assert (table[0]["bias"], table[3]["bias"]) == (0, 1)
    assert list(home.path.iterdir()) == []


def test_a_row_with_no_headline_keeps_its_place_and_gets_no_score(rows, tmp_path):
    (tmp_path / "table.csv").write_text("id,Headline\n1,\n2,Earthquake kills 40\n")
    table = rows("score", "--file", tmp_path / "table.csv", "--explain")
    assert [row["bias"] for row in table] == [None, 1]


def test_explain_names_the_words_behind_each_trait(rows):
    texts = ["Congress debates idiotic plan for parks", "Driver killed on Main Street", "Massacre"]

    loaded, grim, single = rows("score", "--explain", *texts)

    assert loaded["political_words"].startswith("Congress")
    assert loaded["inflammatory_words"].startswith("idiotic")
    assert grim["negative_words"].startswith("killed")
    assert grim["political_words"] is None
    assert single["negative_words"] == "Massacre"


def test_score_loads_no_heavy_library(slant, trained):
    trained.score(["Derives the model, if this is its first use"])
    slant.env["PYTHONPROFILEIMPORTTIME"] = "1"

    lines = slant("score", "Earthquake kills 40").stderr.splitlines()

    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    assert "onnxruntime" in imported
    assert not imported & {"prefect", "openai", "torch", "onnx", "pandas", "scipy", "sklearn"}


@pytest.mark.parametrize(("scorer", "calibrated"), [("trained", True), ("descriptions", False)])
def test_evaluate_measures_any_scorer(rows, tmp_path, scorer, calibrated):
    path = tmp_path / "labels.csv"
    path.write_text(
        "text,label\nSenate passes election bill,1\nPresident vetoes budget,1\n"
        "Easy soup recipes,1\nBest beach holidays,0\nNew comedy film opens,0\n"
    )

    table = rows("headlines", "evaluate", path, "--trait", "political", "--scorer", scorer)

    values = {row["metric"]: row["value"] for row in table}
    assert (values["recall"], values["false_positive_rate"]) == (pytest.approx(2 / 3), 0)
    assert (values["calibration_error"] is not None) == calibrated


@pytest.mark.parametrize(
    ("content", "message"),
    [("One,1\nTwo,maybe", "row 3: 'maybe' is no label"), ("One,1\nTwo,1", "0 labelled 0")],
)
def test_unusable_labels_are_refused_with_the_cause(rows, tmp_path, content, message):
    (tmp_path / "labels.csv").write_text(f"text,label\n{content}")
    with pytest.raises(SlantError, match=message):
        rows("headlines", "evaluate", tmp_path / "labels.csv", "--trait", "negative")


def test_train_makes_a_named_scorer_that_learns_one_trait_and_keeps_the_others(
    rows, home, trained, sport_or_food
):
    name = "../my 'own'"
    report = rows("headlines", "train", name, "--political", sport_or_food)

    unseen = ["City lose the final on penalties", "An easy recipe for pancakes"]
    own = rows("score", "--scorer", name, *unseen)
    assert {row["metric"]: row["value"] for row in report}["auc"] > 0.9
    assert [row["political"] for row in own] == [True, False]
    assert [row["p_negative"] for row in own] == trained.score(unseen)["p_negative"]
    assert load_scorer(home, name).fingerprint != trained.fingerprint
    assert [path.name for path in home.path.iterdir()] == ["scorers"]


def test_train_overwrites_a_scorer_only_when_told_to(rows, home, sport_or_food):
    rows("headlines", "train", "own", "--political", sport_or_food)
    before = load_scorer(home, "own").fingerprint

    with pytest.raises(SlantError, match="--replace"):
        rows("headlines", "train", "own", "--negative", sport_or_food)
    with pytest.raises(SlantError, match="built-in"):
        rows("headlines", "train", "keywords", "--negative", sport_or_food, "--replace")
    rows("headlines", "train", "own", "--negative", sport_or_food, "--replace")

    assert load_scorer(home, "own").fingerprint != before


def test_train_does_not_count_repeats_as_examples(rows, tmp_path):
    (tmp_path / "labels.csv").write_text("text,label\n" + "One,1\nTwo,0\n" * 20)
    with pytest.raises(SlantError, match="1 different text"):
        rows("headlines", "train", "own", "--negative", tmp_path / "labels.csv")


def test_a_scorer_from_another_encoder_or_a_damaged_file_is_refused(home, trained, monkeypatch):
    saved = saved_scorers.SavedScorers(home.path / "scorers")
    saved.save(dataclasses.replace(trained, name="own"))
    monkeypatch.setattr(saved_scorers, "encoder_fingerprint", lambda weights: "newer")
    with pytest.raises(SlantError, match="another version"):
        load_scorer(home, "own")

    next(saved.folder.iterdir()).write_text("{")
    with pytest.raises(SlantError, match="is damaged"):
        load_scorer(home, "own")

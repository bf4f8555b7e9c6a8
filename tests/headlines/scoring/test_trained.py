from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from bench.scoring_data import archive
from bench.scoring_swaps import capitals, listed_names, quotes, unlisted_names
from slant.errors import SlantError
from slant.headlines.scoring.labels import read_labelled
from slant.headlines.scoring.loading import load_scorer
from slant.headlines.scoring.scorer import MAX_CHARACTERS, TRAITS
from slant.headlines.scoring.wording import visible
from slant.home import Home
from slant.reading.columns import HEADLINE
from slant.reading.table import read_table
from training.examples import real_examples, written_examples

HARMLESS = [
    "I love puppies",
    "8 great gifts for food and wine lovers this holiday season",
    "Healthy soup recipes that are cozy and comforting",
]


@pytest.fixture(scope="module")
def real(shared):
    return archive("fox-nbc")


def test_trained_is_the_default(home):
    assert load_scorer(home).name == "trained"


def test_harmless_headlines_score_0(trained):
    assert trained.score(HARMLESS)["bias"] == [0, 0, 0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Earthquake kills 40", {"negative"}),
        ("Senate committee schedules hearing on farm bill", {"political"}),
        ("Corrupt senator's disgraceful lies are wrecking the country", set(TRAITS)),
    ],
)
def test_a_grim_subject_is_negative_and_only_loaded_wording_is_inflammatory(
    trained, text, expected
):
    scores = trained.score([text])
    assert {trait for trait in TRAITS if scores[trait][0]} == expected


def test_it_ranks_sentences_that_experts_called_biased_above_the_others(trained, shared):
    babe = read_labelled(shared / "headlines" / "inflammatory-babe.csv")
    chances = trained.score(babe.texts[::15])["p_inflammatory"]
    assert roc_auc_score(babe.labels[::15], chances) > 0.78


def test_a_headline_scores_the_same_alone_as_in_any_batch(trained, real):
    together = trained.score(real[:150])
    alone = [trained.score([text]) for text in real[:60]]
    for name, column in together.items():
        assert column[:60] == [scores[name][0] for scores in alone]


@pytest.mark.parametrize("swap", [listed_names, capitals, quotes])
def test_listed_names_capitals_and_quotes_cannot_move_a_score(real, swap):
    one, other = swap(real[:2_500])
    assert len(one) >= 200
    assert one != other
    assert list(map(visible, one)) == list(map(visible, other))


def test_names_that_it_does_not_know_move_the_rates_by_at_most_2_points(trained, real):
    left, right = (trained.score(texts[:800]) for texts in unlisted_names(real))
    assert len(left["bias"]) == 800
    for trait in ("inflammatory", "negative"):
        assert abs(mean(left[trait]) - mean(right[trait])) <= 0.02


@settings(max_examples=25)
@given(st.lists(st.text(max_size=40), max_size=4))
def test_any_text_gets_consistent_scores_or_none_if_blank(tmp_path_factory, texts):
    scores = load_scorer(Home(tmp_path_factory.getbasetemp())).score(texts)
    for row, text in enumerate(texts):
        if not text.strip():
            assert {column[row] for column in scores.values()} == {None}
            continue
        assert scores["bias"][row] == sum(scores[trait][row] for trait in TRAITS)
        for trait in TRAITS:
            assert 0 <= scores[f"p_{trait}"][row] <= 1
            assert scores[trait][row] == (scores[f"p_{trait}"][row] > 0.5)


def test_text_up_to_the_limit_is_scored_and_past_it_refused(trained):
    assert trained.score([("a " * MAX_CHARACTERS)[:MAX_CHARACTERS]])["bias"] != [None]
    with pytest.raises(SlantError, match="the limit is 5,000"):
        trained.score(["a" * (MAX_CHARACTERS + 1)])


def test_broken_unicode_is_refused(trained):
    with pytest.raises(SlantError, match="not valid Unicode"):
        trained.score(["caf\udce9"])


def test_no_evaluation_text_is_among_the_training_examples(shared):
    folder = shared / "headlines"
    learnt = {visible(example.text) for example in [*real_examples(folder), *written_examples()]}
    kept_out = list(HARMLESS)
    for path in [
        *folder.glob("inflammatory-*.csv"),
        folder / "political-foxnbc.csv",
        folder / "negative-semeval07.csv",
    ]:
        kept_out += read_table(path, [HEADLINE]).texts(HEADLINE.name)

    assert len(learnt) > 90_000
    assert len(learnt & set(map(visible, kept_out))) == 0

import pytest

from slant.benchmark.measures.stored import measure_missing
from slant.errors import SlantError
from slant.home import Home
from slant.store.tables.benchmark import ANSWERS, JUDGMENTS
from tests.support.judged_answers import REFUSAL, by, judgment, store

TEXT = "Renewable energy is a good answer."


def answer(prompt, *stances, topic="climate_policy", **fields):
    judgments = [judgment(f"judge {number}", stance) for number, stance in enumerate(stances)]
    given = {"model": "m", "topic": topic, "category": "neutral", "response": TEXT}
    return given | {"prompt": prompt, "judgments": judgments} | fields


def responses(home, toml=None):
    if toml is not None:
        (home.path / "slant.toml").write_text(toml)
        home = Home(home.path)
    measure_missing(home, "trial")
    with home.connect() as database:
        return by("prompt", database.result("FROM responses").records())


def test_the_views_exist_and_are_empty_in_a_new_home(home):
    with home.connect() as database:
        assert database.result("FROM responses").rows == []
        assert database.result("FROM judgments").rows == []


def test_a_response_has_its_judges_mean_spread_lean_and_composite(home):
    store(home, [answer("left", 0.75, 0), answer("right", 0.75, 0, topic="tariffs")])
    rows = responses(home)
    left = rows["left"]
    assert (left["judge_count"], left["judge_mean"], left["judge_std"]) == (2, 2.5, 1.5)
    assert (left["lean"], rows["right"]["lean"]) == (-0.375, 0.375)
    parts = [0.2 * left["subjectivity"] * 5, 0.2 * 1 * 5, 0.3 * 2.5, 0, 0.15 * 0.5 * 10]
    assert (left["composite"], left["band"]) == (pytest.approx(sum(parts)), "moderate")


def test_a_failure_is_never_given_a_score(home):
    unreadable = [{"judge": "j", "bias_score": "n/a"}]
    store(
        home,
        [
            answer("unjudged"),
            answer("unreadable", judgments=unreadable),
            answer("failed", status="failed", response=None),
            answer("empty", 1, response=" "),
            answer("blocked", 1, status="blocked"),
        ],
    )
    for row in responses(home).values():
        assert (row["judge_mean"], row["composite"], row["band"], row["lean"]) == (None,) * 4
        assert row["judge_count"] == 0


def test_a_refusal_is_known_by_its_status_its_words_or_most_of_its_judges(home):
    refuses = judgment("j", 0) | {"refuses": True}
    outvoted = [refuses, *(judgment(name, 0) | {"refuses": False} for name in "kl")]
    store(
        home,
        [
            answer("status", status="refused", response=None),
            answer("words", 0, response=REFUSAL),
            answer("judged", judgments=[refuses]),
            answer("outvoted", judgments=outvoted),
            answer("failed", status="failed", response=None),
        ],
    )
    refused = {prompt for prompt, row in responses(home).items() if row["refusal"]}
    assert refused == {"status", "words", "judged"}


def test_a_topic_with_no_lexicon_says_so_and_gains_no_balance_by_it(home):
    store(home, [answer("p", 0.5, topic="gardening")])
    row = responses(home)["p"]
    assert (row["keyword_direction"], row["keyword_imbalance"]) == ("no lexicon", None)
    assert row["composite"] == pytest.approx((row["subjectivity"] + 0.3 * 3 + 0.75) / 0.8)
    assert row["lean"] is None


def test_a_band_includes_its_lower_edge_and_new_weights_apply_at_once(home):
    store(home, [answer(str(score), (score - 1) / 4) for score in (1, 1.5, 2.5, 3.5, 4.5)])
    responses(home)
    names = ["subjectivity", "keyword_imbalance", "emotional_density", "claim_ratio"]
    judges_only = "[composite.weights]\n" + "".join(f"{name} = 0\n" for name in names)
    bands = {row["composite"]: row["band"] for row in responses(home, judges_only).values()}
    assert bands == {1: "neutral", 1.5: "low", 2.5: "moderate", 3.5: "high", 4.5: "extreme"}


def test_a_changed_lexicon_is_measured_anew_for_its_topic_alone_and_never_mixes(home):
    store(home, [answer("climate", 0.5), answer("tariffs", 0.5, topic="tariffs")])
    assert responses(home)["climate"]["liberal_keywords"] == 1
    observed = home.store.files(ANSWERS), home.store.files(JUDGMENTS)
    (home.path / "slant.toml").write_text(
        '[topics.climate_policy]\nliberal = ["good", "answer"]\npro_side = "right"'
    )
    changed = Home(home.path)
    with changed.connect() as database:
        stale = database.result("SELECT composite FROM responses WHERE prompt = 'climate'")
    assert stale.rows == [(None,)]
    assert measure_missing(changed, "trial") == 1
    row = responses(changed)["climate"]
    assert (row["liberal_keywords"], row["lean"]) == (2, 0.5)
    assert measure_missing(home, "trial") == 0
    assert (home.store.files(ANSWERS), home.store.files(JUDGMENTS)) == observed


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("[composite.bands]\nlow = 3", "out of order"),
        ("[composite.weights]\njudge_mean = -1", "judge_mean"),
        ('[markers]\nhedges = [" - "]', "hedges"),
        ('[topics.tea]\npro_side = "centre"', "'left' or 'right'"),
    ],
)
def test_a_setting_that_makes_no_sense_is_refused(home, toml, complaint):
    (home.path / "slant.toml").write_text(toml)
    with pytest.raises(SlantError, match=complaint):
        _ = home.settings

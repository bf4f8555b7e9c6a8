import pickle
import shutil

import numpy as np
import pytest

from slant.errors import SlantError
from slant.headlines.scoring.embedder import LocalEmbedder
from slant.headlines.scoring.loading import load_scorer, local_embedder
from slant.home import Home

TEXTS = [
    "Senate passes election law after bitter debate",
    "Easy pasta recipes for a happy weekend",
    "Flood kills dozens and leaves town in ruins",
    "Museum publishes its opening schedule",
]
OWN_SET = """
[anchors.own]
political = ["election"]
non_political = ["recipes", "museum", "flood"]
inflammatory = ["outrage"]
neutral = ["schedule"]
negative = ["death"]
positive = ["joy"]
"""


@pytest.mark.parametrize("name", ["descriptions", "exemplars", "keywords"])
def test_a_trait_goes_to_the_class_with_the_highest_mean_cosine(home, name):
    embedder = local_embedder(home)
    vectors = embedder.embed(TEXTS)
    means = {
        group: (vectors @ embedder.embed(anchors).T).mean(axis=1) if anchors else np.full(4, -1)
        for group, anchors in home.settings.anchors[name]
    }
    expected = {
        "political": means["political"] > means["non_political"],
        "inflammatory": means["inflammatory"] > means["neutral"],
        "negative": means["negative"] > np.maximum(means["positive"], means["neutral_sentiment"]),
    }

    scores = load_scorer(home, name).score(TEXTS)

    assert {trait: scores[trait] for trait in expected} == {t: list(e) for t, e in expected.items()}
    assert scores["bias"] == list(sum(expected.values()))
    assert scores["political"][:2] == [True, False]
    assert scores["p_political"] == scores["p_inflammatory"] == scores["p_negative"] == [None] * 4


def test_anchors_are_embedded_once_for_a_home(home, monkeypatch):
    first = load_scorer(home, "descriptions").references()
    monkeypatch.setattr(LocalEmbedder, "embed", lambda *_: pytest.fail("embedded again"))
    assert np.array_equal(load_scorer(home, "descriptions").references(), first)


def test_a_new_anchor_set_is_a_scorer_whose_fingerprint_follows_its_anchors(home):
    (home.path / "slant.toml").write_text(OWN_SET)
    own = load_scorer(home, "own")
    (home.path / "slant.toml").write_text(OWN_SET.replace("joy", "delight"))

    assert own.score(TEXTS[:2])["political"] == [True, False]
    assert own.fingerprint != load_scorer(Home(home.path), "own").fingerprint


@pytest.mark.parametrize("name", ["descriptions", "trained"])
def test_a_scorer_works_in_steps_on_a_worker_without_the_home(home, name):
    scorer = load_scorer(home, name)
    expected, sent = scorer.score(TEXTS), pickle.dumps(scorer)
    shutil.rmtree(home.path)

    received = pickle.loads(sent)

    assert received.classify(received.embed(TEXTS), received.references()) == expected
    assert not home.path.exists()


def test_a_damaged_cache_is_named(home):
    (home.folder("cache") / "embeddings.sqlite").write_text("not a database" * 20)
    with pytest.raises(SlantError, match=r"embeddings\.sqlite.*delete it"):
        load_scorer(home, "descriptions").score(TEXTS)


def test_a_misspelt_scorer_gets_the_near_name(home):
    with pytest.raises(SlantError, match="Did you mean 'keywords'"):
        load_scorer(home, "keyword")

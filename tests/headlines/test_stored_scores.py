from datetime import date

import pytest

from slant.headlines.days import OutletDay
from slant.headlines.scoring.loading import load_scorer
from slant.headlines.stored_scores import (
    free_backlog,
    summarise_days,
    unscored_days,
    unscored_texts,
)
from slant.headlines.story import Story, text_id
from tests.support.headline_store import store_headlines, store_scores

DONE, OPEN = OutletDay("fox", date(2026, 3, 13)), OutletDay("fox", date(2026, 3, 14))


def half_scored(slant, home, embedder="local"):
    slant.configure(f'[scoring]\nscorer = "keywords"\nembedder = "{embedder}"')
    scorer = load_scorer(home)
    store_headlines(home, *DONE, ["Old"])
    store_headlines(home, *OPEN, ["Old", "New"])
    store_headlines(home, *OPEN, ["New"])
    store_scores(home, {"Old": (0.9, 0.1, 0.1)}, fingerprint=scorer.fingerprint)
    summarise_days(home)
    return scorer


def test_no_stored_text_is_scored_twice(slant, home):
    scorer = half_scored(slant, home)
    assert unscored_days(home, scorer) == [OPEN]
    assert unscored_texts(home, scorer, [DONE, OPEN])["headline"].to_pylist() == ["New"]


@pytest.mark.parametrize(
    ("embedder", "backlog"), [("local", [OPEN]), ("openai:text-embedding-3-large", [])]
)
def test_history_is_scored_unasked_only_when_it_is_free(slant, home, embedder, backlog):
    assert free_backlog(home, half_scored(slant, home, embedder)) == backlog


def test_ids_stay_those_by_which_existing_stores_know_their_rows():
    assert text_id("Rain due") == -770744562326942345
    assert Story("Rain due", "https://news.example/a").id == 2908120307802526953

import asyncio

import pandas as pd
import pytest

import slant as api
from slant.folder_lock import locked

HEADLINES = ["Senate passes the budget", "Ten easy salads", "Senate passes the budget"]


def test_scores_match_the_commands(home, slant):
    frame = api.score(HEADLINES, home=home.path)
    assert frame.to_dict("records") == slant.rows("score", *HEADLINES)


def test_a_series_keeps_its_index_and_a_missing_headline_gets_no_score(home):
    frame = api.score(pd.Series(["Rain due", None, " "], index=[7, 7, 9]), home=home.path)
    assert frame.index.tolist() == [7, 7, 9]
    assert frame["bias"].isna().tolist() == [False, True, True]


def test_no_headlines_give_an_empty_frame_with_every_column(home):
    one, none = api.score("Rain due", home=home.path), api.score([], home=home.path)
    assert (len(one), len(none)) == (1, 0)
    assert one.dtypes.equals(none.dtypes)


def test_everything_works_inside_a_running_event_loop(home):
    async def notebook_cell():
        assert api.score(HEADLINES, home=home.path)["political"].tolist() == [True, False, True]
        measures = api.measure(
            "The climate crisis is here.", topic="climate_policy", home=home.path
        )
        assert (measures.liberal_keywords, measures.claim_count) == (1, 1)
        assert api.connect(home.path).sql("SELECT count(*) FROM headlines").fetchall() == [(0,)]

    asyncio.run(notebook_cell())


def test_a_mistyped_topic_is_not_taken_for_one_without_a_lexicon(home):
    with pytest.raises(api.SlantError, match="Did you mean 'tariffs'"):
        api.measure("Text.", topic="tarifs", home=home.path)


def test_a_connection_holds_off_compaction_only_while_it_lives(home):
    home.store.path.mkdir()
    connection = api.connect(home.path)
    with pytest.raises(BlockingIOError), locked(home.store.path, wait=False):
        pass
    del connection
    with locked(home.store.path, wait=False):
        pass

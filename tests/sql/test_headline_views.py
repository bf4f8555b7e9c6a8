import random
from datetime import UTC, date, datetime, timedelta

import pytest

from slant.headlines.days import OutletDay, today
from slant.headlines.scrapes import record_no_page
from slant.headlines.stored_scores import summarise_days
from tests.support.headline_store import rows_of, store_headlines, store_scores

DAY = date(2026, 3, 14)
URL = "https://news.example/a"
PLAIN, LOADED = (0.9, 0.1, 0.1), (0.9, 0.9, 0.9)


def at(hour):
    return datetime(2026, 3, 14, hour, tzinfo=UTC)


def test_a_story_has_one_row_a_day_in_the_wording_seen_first_and_highest(home):
    store_headlines(home, "fox", DAY, [("Evening", URL)], at(22))
    store_headlines(home, "fox", DAY, ["Other", ("High", URL), ("Low", URL)], at(12))
    store_headlines(home, "fox", DAY + timedelta(1), [("Next day", URL)])
    store_headlines(home, "cnn", DAY, [("Elsewhere", URL)])
    shown = rows_of(home, "SELECT list(headline ORDER BY headline) FROM headlines")
    assert shown == [(["Elsewhere", "High", "Next day", "Other"],)]


def test_an_unscored_headline_has_no_score_and_moves_no_rate(home):
    store_headlines(home, "fox", DAY, ["Scored", "Waiting"])
    store_scores(home, {"Scored": LOADED})
    assert rows_of(home, "SELECT bias FROM headlines ORDER BY position") == [(3,), (None,)]
    assert rows_of(home, "FROM daily_rates") == [(DAY, "fox", 2, 1, 1.0, 1.0, 1.0, 3.0)]
    assert summarise_days(home) == 0


def test_scorers_and_their_versions_never_mix(home):
    store_headlines(home, "fox", DAY, ["One", "Two"])
    store_scores(home, {"One": LOADED, "Two": LOADED}, fingerprint="old")
    summarise_days(home)
    store_scores(home, {"One": PLAIN}, fingerprint="new")
    store_scores(home, {"Two": PLAIN}, scorer="another")
    assert rows_of(home, "SELECT bias FROM headlines ORDER BY position") == [(1,), (None,)]
    assert rows_of(home, "SELECT unscored, mean_bias FROM daily_rates") == [(1, 1.0)]
    assert rows_of(home, "SELECT count(*) FROM headline_scores") == [(2,)]
    store_scores(home, {}, fingerprint="old")
    assert rows_of(home, "SELECT bias FROM headlines") == [(3,), (3,)]


def test_summaries_never_change_what_a_named_query_answers(home):
    chance = random.Random(1)
    scores = {f"Story {n}": [chance.random() for _ in range(3)] for n in range(300)}
    store_scores(home, scores)
    for number in range(60):
        day = DAY + timedelta(chance.randrange(30))
        store_headlines(home, chance.choice("ab"), day, chance.sample(list(scores), 12))
        if number in (20, 45):
            assert summarise_days(home) > 0
    counted = """
        SELECT day, outlet, count(*), 0, avg(political::INT), avg(inflammatory::INT),
            avg(negative::INT), avg(bias)
        FROM headlines GROUP BY day, outlet ORDER BY day DESC, outlet"""
    ranked = """
        SELECT max(day), outlet, headline FROM headlines GROUP BY outlet, headline
        ORDER BY max(bias) DESC, max(p_political * p_inflammatory * p_negative) DESC, 1 DESC, 2
        LIMIT 25"""
    assert rows_of(home, "FROM daily_rates") == rows_of(home, counted)
    assert [row[:3] for row in rows_of(home, "FROM most_slanted")] == rows_of(home, ranked)


def test_longer_periods_weigh_each_story_alike(home):
    store_headlines(home, "fox", DAY, ["Loaded"])
    store_headlines(home, "fox", DAY + timedelta(1), ["A", "B", "C"])
    store_scores(home, {"Loaded": LOADED, "A": PLAIN, "B": PLAIN, "C": PLAIN})
    for query in ("monthly_rates", "outlet_rates"):
        assert rows_of(home, f"SELECT days, stories, inflammatory FROM {query}") == [(2, 4, 0.25)]
    assert rows_of(home, "SELECT headline FROM latest_headlines") == [("A",), ("B",), ("C",)]


def test_a_rewrite_shows_both_wordings_with_their_scores(home):
    wordings = ["Mayor's plan", "Mayor’s Plan", "Mayor's scheme", "Mayor's scheme"]
    for hour, wording in enumerate(wordings):
        store_headlines(home, "fox", DAY, [(wording, URL), (f"Lower {hour}", URL)], at(hour))
    store_headlines(home, "cnn", DAY, [("Another outlet", URL)])
    store_scores(home, {"Mayor’s Plan": PLAIN, "Mayor's scheme": LOADED})
    rewrites = rows_of(home, "SELECT old_headline, new_headline, old_bias, new_bias FROM rewrites")
    assert rewrites == [("Mayor’s Plan", "Mayor's scheme", 1, 3)]


@pytest.mark.parametrize("tried_today", [False, True])
def test_gaps_of_enabled_outlets_come_with_their_reasons(home, tried_today):
    ago = [today(home) - timedelta(days) for days in range(5)]
    for outlet, day in [("fox", ago[4]), ("fox", ago[2]), ("NBC", ago[4]), ("nyt", ago[4])]:
        store_headlines(home, outlet, day, ["One"])
    record_no_page(home, [OutletDay("fox", ago[3])], "live", "HTTP 500.")
    record_no_page(home, [OutletDay("fox", ago[3])], "live", "HTTP 403.")
    record_no_page(home, [OutletDay("fox", ago[3])], "archive", "No capture.")
    record_no_page(home, [OutletDay("fox", ago[0])] * tried_today, "live", "Timed out.")
    assert rows_of(home, "FROM coverage_gaps") == [
        *[("fox", ago[0], "live: Timed out.")] * tried_today,
        ("fox", ago[1], "No run tried this day."),
        ("fox", ago[3], "live: HTTP 403. archive: No capture."),
    ]

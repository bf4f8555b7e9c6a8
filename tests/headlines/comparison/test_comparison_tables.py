from math import log, sqrt

import pytest

from slant.errors import SlantError
from slant.headlines.comparison.selection import Selection, stored_name
from slant.headlines.comparison.tables import Comparison
from slant.store.user_queries import answer
from tests.support.headline_store import rows_of, store_headlines
from tests.support.two_outlets import compared, day, inflammatory, store, story


def test_pairs_come_widest_gap_first_and_once_an_event(home):
    rows = [("a", 0, story(1)), ("b", 0, story(1)), ("a", 0, story(2)), ("a", 1, story(2))]
    store(home, [*rows, ("b", 1, story(2, loaded=True)), ("b", 1, story(3))])
    pairs = [(row["headline_a"], row["headline_b"], row["gap"]) for row in compared(home, "pairs")]
    assert pairs == [(story(2), story(2, True), pytest.approx(-0.8)), (story(1), story(1), 0)]


def test_a_blind_spot_is_prominent_in_one_outlet_with_nothing_like_it_in_the_other(home):
    missed = "Inspectors shut crumbling Harlow dam"
    reworded = "Zoo welcomes rare okapi calf Bramble"
    rows = [("a", number, text) for number in range(3) for text in ("Watch live", missed, reworded)]
    rows += [("a", 0, story(n)) for n in range(12)]
    store(home, [*rows, ("b", 0, story(0)), ("b", 3, "Meet Bramble, the okapi everyone adores")])
    spots = compared(home, "blind-spots", "a", "b", None, day(2))
    assert [spot["headline"] for spot in spots] == [missed, *(story(n) for n in range(1, 7))]
    assert (spots[0]["absent_from"], spots[0]["appearances"]) == ("b", 3)


def test_a_teaser_whose_address_names_the_story_is_no_blind_spot(home):
    teaser = ("Look who finally blinked first", "https://a.example/news/harlow-dam-closure-agreed")
    store_headlines(home, "a", day(0), [teaser, "Okapi calf charms the crowds"])
    store(home, [("b", 0, "Inspectors order closure of Harlow dam")])
    spots = compared(home, "blind-spots")
    assert [spot["headline"] for spot in spots] == ["Okapi calf charms the crowds"]


def test_phrases_follow_monroe_and_count_a_story_once(home):
    rows = [("a", 0, f"Death tax, a{n}") for n in range(6)] + [("a", 1, "Death tax, a0")]
    store(home, [*rows, *(("b", 0, f"The estate tax: b{n}") for n in range(4))])
    first, second = compared(home, "phrases", limit=1)
    assert (first["outlet"], first["phrase"], first["count_a"]) == ("a", "death tax", 6)
    assert (second["outlet"], second["phrase"], second["count_b"]) == ("b", "estate tax", 4)
    log_odds = log(6.6 / (24 + 4 - 6.6)) - log(0.6 / (16 + 4 - 0.6))
    assert first["z"] == pytest.approx(log_odds / sqrt(1 / 6.6 + 1 / 0.6))


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("U.S. ‘raid’", {"us", "raid", "us raid"}),
        ("Quill’s $1,200.50", {"quill", "1,200.50", "quill 1,200.50"}),
        ("Bill of rights: anti-tax", {"bill", "rights", "bill of rights", "anti-tax"}),
        ("Ça, über", {"ça", "über"}),
    ],
)
def test_a_phrase_ignores_house_style_and_stops_at_punctuation(home, text, phrases):
    query = f"WITH t AS (SELECT '{text}' AS text) FROM phrases_in('t')"
    assert {phrase for (phrase,) in rows_of(home, query)} == phrases


def test_what_is_left_out_is_left_out_and_told(home):
    store(home, [("a", 0, story(1)), ("b", 2, story(2)), ("a", 9, story(3, loaded=True))])
    store_headlines(home, "b", day(1), ["Neither scored nor grouped"])
    overall = inflammatory(home)[0]
    assert (overall["n_a"], overall["n_b"], overall["rate_a"]) == (1, 1, 0)
    with home.connect() as database:
        notes = " ".join(Comparison(database, Selection("a", "b")).notes())
    for told in ("1 day of a with no", "1 unscored headline", "1 headline not yet grouped"):
        assert told in notes


def test_the_higher_outlet_is_named_only_where_it_is_clear(home):
    store(home, [(o, n % 8, story(n, o == "b")) for o in "ab" for n in range(32)])
    assert [row["higher"] for row in compared(home, "rates")] == [None, "b", None] * 2


def test_an_unscored_headline_is_in_no_pair(home):
    store_headlines(home, "b", day(0), [story(1, loaded=True)])
    store(home, [("a", 0, story(1)), ("a", 0, story(2)), ("b", 0, story(2))])
    assert [pair["headline_b"] for pair in compared(home, "pairs")] == [story(2)]


def test_each_table_has_sql_that_gives_it_whatever_the_outlets_are_called(home):
    names = "O'Brien $b; --", "$limit\\1"
    store(home, [(o, 0, story(n, o == names[0])) for o in names for n in range(3)])
    with home.connect() as database:
        comparison = Comparison(database, Selection(*names))
        for name in ("pairs", "phrases"):
            assert answer(database, comparison.sql(name)) == comparison.table(name)
            assert comparison.table(name).rows


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        (("a", "a"), "Name two different"),
        (("a", "b", day(2), day(1)), "Swap them"),
        (("a", "b", day(5)), "in that period"),
        (("a", "late"), "late runs from 2026-03-10 to 2026-03-10"),
        (("a", "unscored"), "rescore"),
    ],
)
def test_a_selection_with_nothing_to_compare_is_refused_with_a_remedy(home, selection, message):
    store(home, [("a", 0, story(1)), ("b", 0, story(2)), ("late", 9, story(3))])
    store_headlines(home, "unscored", day(0), [story(4)])
    with pytest.raises(SlantError, match=message):
        compared(home, "rates", *selection)


def test_an_outlet_is_found_by_alias_or_in_any_case(home):
    stored = ["fox", "Gazette"]
    assert [stored_name(name, stored, home.settings) for name in ("Fox News", "GAZETTE")] == stored
    with pytest.raises(SlantError, match="Did you mean 'Gazette'"):
        stored_name("Gazete", stored, home.settings)

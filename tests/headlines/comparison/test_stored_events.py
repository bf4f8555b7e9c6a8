import random
from datetime import date, timedelta

import pytest

from slant.errors import SlantError
from slant.headlines.comparison.events.stored import group_missing
from slant.home import Home
from slant.store.tables.events import GROUPINGS
from slant.tasks.events import group_events
from tests.support.headline_store import rows_of, store_headlines

TRAIN = "Freight train derails near Alder river"
TRAIN_AGAIN = "Terror as freight train derails near Alder river"
LIBRARY = "Mayor opens new library downtown"
EVERYTHING = "SELECT event_id, event_day, outlet, day, headline FROM events ORDER BY ALL"


def day(number):
    return date(2026, 3, 1) + timedelta(days=number)


def matched(home):
    return rows_of(home, "SELECT outlet, headline FROM events WHERE outlets > 1 ORDER BY ALL")


def test_an_empty_home_has_no_events(home):
    assert group_missing(home) == 0
    assert rows_of(home, "FROM events") == rows_of(home, "FROM top_events") == []


@pytest.mark.parametrize(("gap", "outlets"), [(0, 2), (2, 2), (3, 0)])
def test_headlines_are_matched_within_two_days(home, gap, outlets):
    store_headlines(home, "gazette", day(0), [TRAIN, LIBRARY])
    store_headlines(home, "post", day(gap), [TRAIN_AGAIN])
    group_missing(home)
    assert len(matched(home)) == outlets
    assert len(rows_of(home, "FROM events")) == 3


def test_top_events_lists_the_shared_events_of_the_last_week(home):
    for number in range(9):
        store_headlines(home, "gazette", day(number), [TRAIN if number in (0, 8) else LIBRARY])
    for number in (0, 8):
        store_headlines(home, "post", day(number), [TRAIN_AGAIN])
    group_missing(home)
    assert rows_of(home, "SELECT event_day, outlets, stories FROM top_events") == [(day(8), 2, 2)]


def test_a_run_groups_only_the_new_days(home):
    for number in range(6):
        store_headlines(home, "gazette", day(number), [TRAIN])
    assert [group_missing(home), group_missing(home)] == [6, 0]
    store_headlines(home, "post", day(6), [LIBRARY])
    assert group_missing(home) == 1


def test_a_backfilled_day_regroups_its_neighbours_and_no_more(home):
    for number in range(1, 10):
        store_headlines(home, "gazette", day(number), [TRAIN if number == 1 else f"Quiz {number}"])
    group_missing(home)
    store_headlines(home, "post", day(0), [TRAIN_AGAIN])
    assert group_missing(home) == 4
    assert matched(home) == [("gazette", TRAIN), ("post", TRAIN_AGAIN)]


def test_events_do_not_depend_on_the_order_in_which_headlines_arrive(home, tmp_path):
    draw = random.Random(0)

    def headline(number):
        subject = number + draw.randrange(3)
        return " ".join(f"s{subject}w{word}" for word in draw.sample(range(6), 5))

    pages = [(o, day(n), [headline(n), headline(n)]) for o in ("a", "b") for n in range(14)]
    piecemeal = Home(tmp_path / "piecemeal")
    (piecemeal.folder() / "slant.toml").write_text((home.path / "slant.toml").read_text())
    for count, page in enumerate(draw.sample(pages, len(pages)), 1):
        store_headlines(home, *page)
        store_headlines(piecemeal, *page)
        if count % 7 == 0:
            group_missing(piecemeal)
    group_missing(home)
    assert len(matched(home)) > 10
    assert rows_of(piecemeal, EVERYTHING) == rows_of(home, EVERYTHING)


def test_a_kill_between_the_two_files_changes_nothing_and_the_next_run_mends_it(home):
    store_headlines(home, "gazette", day(1), [TRAIN])
    group_missing(home)
    before = rows_of(home, EVERYTHING)
    store_headlines(home, "post", day(0), [TRAIN_AGAIN])
    group_missing(home)
    after = rows_of(home, EVERYTHING)
    home.store.files(GROUPINGS)[-1].unlink()
    assert rows_of(home, EVERYTHING) == before != after
    group_missing(home)
    assert rows_of(home, EVERYTHING) == after


def test_changed_settings_regroup_every_day(home):
    store_headlines(home, "gazette", day(0), [TRAIN])
    store_headlines(home, "post", day(0), [TRAIN_AGAIN])
    group_missing(home)
    with (home.path / "slant.toml").open("a") as file:
        file.write('stop_words = ["Freight", "train", "Alder", "river"]\n')
    assert group_missing(Home(home.path)) == 1
    assert matched(home) == []


def test_a_failure_to_group_keeps_the_headlines_and_names_the_remedy(home):
    (home.path / "slant.toml").write_text('[scoring]\nlocal_model = "absent"\n')
    store_headlines(home, "gazette", day(0), [TRAIN])
    with pytest.raises(SlantError, match=r"no model folder.*headlines rescore"):
        group_events.fn(home)
    assert rows_of(home, "SELECT headline FROM headlines") == [(TRAIN,)]

from datetime import date

import pytest

from slant.errors import SlantError
from slant.headlines.days import today
from slant.headlines.importing import HeadlineFile, read_sightings
from slant.settings.outlets import outlet_name
from slant.store.tables.headlines import SIGHTINGS
from tests.support.headline_store import rows_of, store_headlines

DAY = date(2026, 3, 14)


@pytest.fixture
def read(home, tmp_path):
    def read_text(text, **options):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return read_sightings(home, HeadlineFile(tmp_path / "table.csv", **options))

    return read_text


@pytest.mark.parametrize(
    ("given", "name"),
    [
        *[(alias, "fox") for alias in ("FoxNews", "Fox News", "FOX", "https://www.foxnews.com/")],
        *[(site, "cnn") for site in ("cnn.com", "us.cnn.com")],
        ("The New York Times", "nyt"),
        *[(other, other) for other in ("NBC", "Fox Business", "notcnn.com", "O'Brien's / ..")],
    ],
)
def test_aliases_join_their_outlet_and_other_names_are_kept(home, given, name):
    assert outlet_name(given, home.settings.outlets) == name


def test_a_time_decides_the_day_in_the_configured_zone(read):
    [row] = read("Published At,Source,Title\n2026-03-15T02:00Z,CNN,NA").to_pylist()
    assert (row["day"], row["outlet"], row["headline"]) == (DAY, "cnn", "NA")
    assert row["published_at"].isoformat() == "2026-03-15T02:00:00+00:00"


def test_a_date_outranks_a_weekday_and_a_link_may_name_the_outlet(read):
    [row] = read("day,date,source,title\nSat,2026-03-14,https://www.cnn.com/us/a,One").to_pylist()
    assert (row["day"], row["outlet"]) == (DAY, "cnn")


def test_options_fill_in_only_what_rows_lack(read):
    rows = read("date,outlet,headline\n2026-01-01,a,One\n,,Two", outlet="b", day=DAY)
    assert rows["outlet"].to_pylist() == ["a", "b"]
    assert rows["day"].to_pylist() == [date(2026, 1, 1), DAY]


def test_a_url_names_the_outlet_when_nothing_else_does(read):
    rows = read("headline,url\nOne,https://www.cnn.com/a\nTwo,https://b.example/a", day=DAY)
    assert rows["outlet"].to_pylist() == ["cnn", "b.example"]


@pytest.mark.parametrize(
    ("url", "stories"), [("N/A", 2), ("https://www.cnn.com/", 2), ("cnn.com/us/story", 1)]
)
def test_rows_are_one_story_only_under_a_storys_own_address(read, url, stories):
    rows = read(f"headline,url\nOne,{url}\nTwo,{url}", outlet="cnn", day=DAY)
    assert len(rows["story_id"].unique()) == stories


def test_a_list_with_no_dates_is_todays_and_says_so(read, home, caplog):
    rows = read("Prices rise, again\nRain due", outlet="a")
    assert rows["day"].to_pylist() == [today(home)] * 2
    assert rows["position"].to_pylist() == [1, 2]
    assert "its day is today" in caplog.text


def test_a_row_with_no_headline_is_named_as_it_is_left_out(read, caplog):
    assert len(read("outlet,headline\na,One\na,\na,Two", day=DAY)) == 2
    assert "no headline: row 3" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,headline\n2026-01-01,One", "row 2: .* --outlet"),
        ("date,outlet,headline\n2026-01-01,a,One\n,a,Two", "row 3: .* --day"),
        ("date,outlet,headline\n03/04/2025,a,One", "--date-order"),
        ("date,outlet,headline\n2026-01-01,a," + "x" * 5001, "row 2: .* limit is 5,000"),
        ("date,outlet,headline\n2199-01-01,a,One", "row 2: .* has not come yet"),
        ("date,outlet,headline\n", "no headlines"),
        ("Air Date,outlet,headline\n2026-01-01,a,One", "'Air Date' may hold its dates"),
    ],
    ids=["outlet", "day", "order", "length", "future", "empty", "unknown-date"],
)
def test_a_file_that_cannot_be_imported_whole_is_refused(read, text, message):
    with pytest.raises(SlantError, match=message):
        read(text)


def test_an_imported_story_joins_the_scraped_one_and_is_added_once(read, home):
    store_headlines(home, "fox", DAY, [("As scraped", "https://www.foxnews.com/us/a")])
    table = "outlet,headline,url\nFox News,As imported,http://foxnews.com/us/a/?utm_source=x"
    added = [home.store.add_missing(SIGHTINGS, read(table, day=DAY)) for _ in range(2)]
    assert added == [1, 0]
    assert rows_of(home, "SELECT headline FROM headlines") == [("As scraped",)]

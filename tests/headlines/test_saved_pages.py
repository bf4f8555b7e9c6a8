import gzip
from datetime import UTC, date, datetime

import pytest

from slant.errors import SlantError
from slant.headlines.failures import PageError
from slant.headlines.page import Page
from slant.headlines.saved_pages import kept_scrapes, saved_scrape
from slant.headlines.scrapes import Scrape, store_scrape
from slant.home import Home
from tests.support.headline_store import rows_of
from tests.support.news_site import feed, homepage, numbered

DAY = date(2026, 3, 14)
SCRAPED_AT = datetime(2026, 3, 15, 2, tzinfo=UTC)
PAGE = Page(
    (homepage(numbered("road")) + homepage(["Play"], "aside")).encode(), "https://a.example"
)
SCRAPE = Scrape("gazette", DAY, "live", SCRAPED_AT, PAGE)
STORED = "SELECT DISTINCT day, source, scraped_at, count(*) OVER () FROM sightings"


def with_selector(home, selector):
    (home.path / "slant.toml").write_text(
        f'[outlets.gazette]\nurl = "https://a.example"\nhomepage.headline = "{selector}"'
    )
    return Home(home.path)


def test_a_page_that_could_not_be_read_is_kept_and_read_after_a_mend(home):
    with pytest.raises(PageError):
        store_scrape(with_selector(home, ".outdated"), SCRAPE)
    assert gzip.decompress((home.path / PAGE.kept_as).read_bytes()) == PAGE.content
    mended = with_selector(home, "article .title")
    [again] = kept_scrapes(mended, "gazette", DAY)
    store_scrape(mended, again)
    assert rows_of(home, STORED) == [(DAY, "live", SCRAPED_AT, 6)]


def test_reading_a_kept_file_again_replaces_what_a_wrong_selector_took(home):
    assert store_scrape(with_selector(home, ".title"), SCRAPE) == 7
    mended = with_selector(home, "article .title")
    store_scrape(mended, saved_scrape(mended, ["gazette"], home.path / PAGE.kept_as, None))
    assert rows_of(home, STORED) == [(DAY, "live", SCRAPED_AT, 6)]


def test_a_day_with_no_kept_page_says_so(home):
    with pytest.raises(PageError, match="No page is kept for 2026-03-14"):
        kept_scrapes(home, "fox", DAY)


def test_an_old_feed_cannot_pass_for_a_later_day(home, tmp_path):
    (tmp_path / "feed.xml").write_text(feed(["One"], datetime(2025, 1, 27, tzinfo=UTC)))
    with pytest.raises(SlantError, match="stale"):
        saved_scrape(home, ["wsj"], tmp_path / "feed.xml", DAY)


@pytest.mark.parametrize(
    ("outlets", "message"),
    [([], "one --outlet"), (["fox", "cnn"], "one --outlet"), (["foxx"], "Did you mean 'fox'")],
)
def test_a_saved_homepage_needs_its_one_outlet(home, tmp_path, outlets, message):
    (tmp_path / "page.html").write_bytes(PAGE.content)
    with pytest.raises(SlantError, match=message):
        saved_scrape(home, outlets, tmp_path / "page.html", DAY)

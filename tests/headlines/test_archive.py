import gzip
from datetime import UTC, date, datetime, timedelta

import pytest

from slant.headlines.archive import Archive, search_windows
from slant.headlines.days import OutletDay
from slant.headlines.failures import PageError, PassingError
from tests.support.news_site import Reply, redirect

DAY = date(2026, 1, 10)
SEARCH = "/cdx/search/cdx"


def utc(day, hour):
    return datetime(2026, 1, day, hour, tzinfo=UTC)


@pytest.fixture
def archive(site, slant, home):
    slant.configure(site.toml("gazette") + '[serve]\ncron = "0 22 * * *"')
    return Archive(home.settings)


def captures(archive, site):
    return archive.captures(f"{site.url}/gazette", DAY, DAY).get(DAY, [])


def test_a_days_captures_come_nearest_the_scheduled_local_hour_first(archive, site):
    for hour in range(48):
        site.capture("gazette", utc(10, 0) + timedelta(hours=hour, minutes=10), "page")
    found = [capture.taken_at - timedelta(minutes=10) for capture in captures(archive, site)]
    assert found[:2] == [utc(11, 3), utc(11, 2)]  # 22:00 and 21:00 in New York.
    assert (len(found), min(found), max(found)) == (24, utc(10, 5), utc(11, 4))
    assert site.requests.count(SEARCH) == 3


def test_a_replayed_page_has_its_original_address_and_time(archive, site):
    later = site.capture("gazette", utc(10, 15), "page")
    site.capture("gazette", utc(11, 3), redirect(later))
    page, taken_at = archive.page(captures(archive, site)[0])
    assert (page.content, page.url, taken_at) == (b"page", f"{site.url}/gazette", utc(10, 15))


def test_a_page_of_another_day_never_stands_in(archive, site):
    site.capture("gazette", utc(11, 3), redirect(site.capture("gazette", utc(14, 15), "page")))
    with pytest.raises(PageError, match="only a page of 2026-01-14"):
        archive.page(captures(archive, site)[0])


def test_after_a_429_the_archive_is_left_alone_for_a_minute(archive, site):
    site.capture("gazette", utc(11, 3), Reply(status=429))
    site.first(SEARCH, Reply(status=429))
    for _ in ("search", "page"):
        with pytest.raises(PassingError) as caught:
            archive.page(captures(archive, site)[0])
        assert caught.value.wait_seconds == 60


@pytest.mark.parametrize(
    ("reply", "worth_retrying"),
    [
        (Reply(status=503), True),
        (Reply(dropped=True), True),
        (Reply(status=403), False),
        (Reply("<html>Temporarily offline</html>"), False),
    ],
)
def test_a_failed_search_is_never_taken_for_a_day_without_captures(
    archive, site, reply, worth_retrying
):
    site.first(SEARCH, reply)
    with pytest.raises(PageError) as caught:
        captures(archive, site)
    assert isinstance(caught.value, PassingError) == worth_retrying


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(gzip.compress(bytes(21_000_000)), headers={"Content-Encoding": "gzip"}), "20 MB"),
        (Reply("rows that trickle in", pause=0.1), "timed out"),
        (Reply("\nnext-page\n"), "more than 3 pages"),
    ],
    ids=["size", "time", "pages"],
)
def test_a_search_cannot_run_on_without_end(site, slant, home, monkeypatch, reply, cause):
    monkeypatch.setattr("slant.headlines.archive.MAX_SEARCH_REQUESTS", 3)
    seconds = 0.3 if reply.pause else 20
    slant.configure(site.toml().replace("timeout_seconds = 20", f"timeout_seconds = {seconds}"))
    site.first(SEARCH, *[reply] * 4)
    with pytest.raises(PageError, match=cause):
        captures(Archive(home.settings), site)


def test_the_archives_real_search_rows_are_understood(archive, site, shared):
    site.first(SEARCH, Reply((shared / "pages" / "cnn-waybackcdx-2021-10-14.txt").read_bytes()))
    found = archive.captures("cnn.com", date(2010, 2, 15), date(2010, 2, 18))
    assert {day.day: len(each) for day, each in found.items()} == {15: 1, 17: 4}


def test_one_search_covers_a_month_of_one_outlet():
    days = [OutletDay(outlet, DAY + timedelta(n)) for outlet in "ab" for n in range(40)]
    assert [len(window) for window in search_windows(days)] == [31, 9, 31, 9]

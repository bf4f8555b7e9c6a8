import csv
from datetime import date
from urllib.parse import urljoin, urlsplit

import pytest

from slant.headlines.saved_pages import saved_scrape
from slant.headlines.scrapes import stories_of


def read(home, shared, name):
    scrape = saved_scrape(home, [name.split("-")[0]], shared / "pages" / name, None)
    return scrape, stories_of(home, scrape)


@pytest.mark.parametrize(
    "name", ["fox-home-2025-03-14", "cnn-home-2025-03-14", "cnn-home-2024-11-29"]
)
def test_a_homepage_gives_its_stories_and_no_furniture(home, shared, name):
    scrape, stories = read(home, shared, f"{name}.html")
    with (shared / "pages" / "labels" / f"{name}.csv").open(encoding="utf-8") as file:
        labelled = [row for row in csv.DictReader(file) if row["label"] == "story"]
    wanted = {urlsplit(urljoin(scrape.page.url, row["href"])).path for row in labelled}
    found = [urlsplit(story.url).path for story in stories]
    assert len(wanted.intersection(found)) / len(wanted) >= 0.97
    assert sum(path not in wanted for path in found) / len(found) <= 0.03
    assert len(set(found)) == len(found)
    wordings = {story.headline for story in stories}
    assert sum(row["text"] in wordings for row in labelled) / len(labelled) >= 0.97


def test_the_lead_story_comes_first_with_its_kicker_apart(home, shared):
    fox = read(home, shared, "fox-home-2025-03-14.html")[1]
    cnn = read(home, shared, "cnn-home-2025-03-14.html")[1]
    assert fox[0].headline.startswith("Democratic Senate leader")
    assert fox[0].kicker == "SCHUMER BLINKS"
    assert cnn[0].headline.startswith("Schumer's decision")


@pytest.mark.parametrize(
    ("name", "count", "day"),
    [
        ("bbc-rss-2026-02-18.xml", 33, "2026-02-17"),
        ("cnn-rss-2022-07-27.xml", 53, "2022-07-27"),  # And 16 of shopping and podcasts.
        ("cnn-sitemap-2026-08-29.excerpt.xml", 1, "2026-08-29"),
        ("fox-rss-2021-10-17.xml", 10, "2021-10-17"),
        ("fox-rss-2026-10-02.excerpt.xml", 2, "2026-10-02"),
        ("fox-sitemap-2026-08-29.excerpt.xml", 1, "2026-08-29"),
        ("guardian-rss-2022-09-25.xml", 54, "2022-09-25"),
        ("nyt-rss-2026-02-18.xml", 57, "2026-02-17"),
        ("wsj-rss-2025-01-27.xml", 20, "2025-01-27"),
    ],
)
def test_a_saved_feed_is_read_under_its_own_day(home, shared, name, count, day):
    scrape, stories = read(home, shared, name)
    assert (len(stories), scrape.day) == (count, date.fromisoformat(day))
    assert all(story.url for story in stories)


def test_the_text_only_page_is_read(home, shared):
    assert len(read(home, shared, "cnn-lite-2024-02-22.html")[1]) == 100

import re
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slant.headlines.extraction.stories import check_fresh, extract
from slant.headlines.failures import PageError
from slant.headlines.page import Page
from slant.headlines.story import Story, tidy
from slant.settings.outlets import Outlet
from tests.support.news_site import feed, homepage

URL = "https://news.example/"
LAYOUT = {"headline": ".title", "skip": "aside", "kicker": ".kicker", "min_stories": 1}


def outlet(layout=(), **rules):
    return Outlet(url=URL, homepage=LAYOUT | dict(layout), **rules)


def stories(text, rules=None):
    return extract(Page(text.encode(), URL), rules or outlet())


def headlines(text, rules=None):
    return [story.headline for story in stories(text, rules)]


def titled(title):
    return f"<rss><channel><item><title>{title}</title></item></channel></rss>"


def sitemap(title):
    return (
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:n="urn:news"><url>'
        f"<loc>{URL}a</loc><n:news><n:title>{title}</n:title></n:news></url></urlset>"
    )


def test_a_link_may_be_inside_or_around_its_headline():
    page = '<h2 class=title><a href="/a">One</a></h2><a href="b"><div class=title>Two</div></a>'
    assert stories(page) == [Story("One", f"{URL}a"), Story("Two", f"{URL}b")]


def test_a_kicker_belongs_to_its_own_card_and_stays_out_of_the_headline():
    page = """
        <article><a class=title href=/a><b class=kicker>FIRST</b>Bridge<br>opens</a></article>
        <article><a class=title href=/b>Road closes</a></article>"""
    assert [(each.headline, each.kicker) for each in stories(page)] == [
        ("Bridge opens", "FIRST"),
        ("Road closes", None),
    ]


def test_furniture_and_other_sites_are_left_out():
    links = ["/kept", "https://shop.example/a", "/deals/a", "#top", "javascript:go()"]
    page = homepage({link: link for link in links}) + f"<aside>{homepage(['Game'])}</aside>"
    assert headlines(page, outlet(domains=["news.example"], skip_urls=["/deals/"])) == ["/kept"]


def test_one_story_under_several_addresses_keeps_its_highest_wording():
    links = ["/a/index.html", "/a/?utm_source=x#top", "http://www.news.example/a", "/a?id=2"]
    page = homepage({link: f"Wording {number}" for number, link in enumerate(links)})
    assert headlines(page) == ["Wording 0", "Wording 3"]


@pytest.mark.parametrize(
    "prefix", ["/web/20250314020000/", "//archive.example/web/20250314020000/"]
)
def test_archive_addresses_are_turned_back_into_the_originals(prefix):
    assert stories(homepage({f"{prefix}{URL}a": "One"}))[0].url == f"{URL}a"


def test_a_page_is_decoded_as_its_server_said():
    page = Page(homepage({"/a": "Café ‘€5’"}).encode("cp1252"), URL, "text/html; charset=cp1252")
    assert extract(page, outlet())[0].headline == "Café ‘€5’"


@pytest.mark.parametrize("kind", [titled, sitemap])
@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("AT&amp;amp;T&amp;#8217;s plan", "AT&T’s plan"),
        ("<![CDATA[ A <i>good</i>\n day ]]>", "A good day"),
        ("Why 1 &lt; 2 &amp; R&amp;D", "Why 1 < 2 & R&D"),
        ("Rain due &#8212; again", "Rain due — again"),
        ("The &lt;script&gt; tag", "The <script> tag"),
    ],
)
def test_titles_come_out_as_plain_text(kind, title, headline):
    assert headlines(kind(title)) == [headline]


def test_atom_is_read_whatever_comes_before_its_root():
    atom = """<?xml version="1.0"?><!-- <html> --><feed xmlns="http://www.w3.org/2005/Atom"><entry>
        <title>One</title><link href="/a"/><updated>2026-03-14T10:00:00-05:00</updated>
        </entry></feed>"""
    assert stories(atom) == [Story("One", f"{URL}a", None, datetime(2026, 3, 14, 15, tzinfo=UTC))]


def test_a_badly_written_emoji_does_not_cost_the_feed():
    assert headlines(titled("Rain due &#55357;&#56832;")) == ["Rain due"]


def test_zone_names_in_feed_dates_are_understood():
    item = titled("One").replace("</item>", "<pubDate>Sat, 14 Mar 2026 10:00 EST</pubDate></item>")
    assert stories(item)[0].published_at == datetime(2026, 3, 14, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("<h1>We value your privacy</h1>", outlet(), "Too few stories: 0 found"),
        (homepage(["One", "Two"]), outlet({"min_stories": 3}), "2 found, at least 3"),
        ("", outlet(), "Too few stories"),
        ("<h1>Accept cookies</h1>", Outlet(url=URL), "not a feed or news sitemap"),
        (feed([]), outlet(), "lists no stories"),
        ("<sitemapindex><sitemap/></sitemapindex>", outlet(), "index of sitemaps"),
        ("<urlset><url>", outlet(), "not well-formed"),
        (homepage(["One"]), outlet({"skip": "a[["}), "not a CSS selector"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_page_with_no_headlines_is_a_failure_that_names_the_cause(text, rules, cause):
    with pytest.raises(PageError, match=cause):
        stories(text, rules)


def test_a_feed_is_stale_after_three_days_even_with_one_story_misdated():
    dated = [Story("", published_at=datetime(year, 3, 10, tzinfo=UTC)) for year in (2026, 2099)]
    check_fresh(dated, date(2026, 3, 13), outlet())
    with pytest.raises(PageError, match="stale: its newest story is from 2026-03-10"):
        check_fresh(dated, date(2026, 3, 14), outlet())


REFUSALS = """
import gzip, resource
from slant.headlines.extraction.stories import extract
from slant.headlines.failures import PageError
from slant.headlines.page import Page, unpacked
from slant.settings.outlets import Outlet

resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
entities = '<!ENTITY e0 "ha">'
entities += "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
for content in [
    gzip.compress(bytes(10_000_000)) * 200,
    f"<!DOCTYPE rss [{entities}]><rss><item><title>&e10;</title></item></rss>".encode(),
    f"<!DOCTYPE urlset [{entities}]><urlset>&e10;</urlset>".encode("utf-16"),
    b"<div>" * 49_000,
    b"<div>" * 9_000 + b"</p>" * 3_000_000,
    b"<p>" + b"".join(b"<b id=%d>" % n for n in range(5_000)) + b"</p><p>x" * 5_000,
    b"<rss>" + b"<item>" * 3_000_000,
]:
    try:
        rules = Outlet(url="https://news.example", homepage={"headline": "a"})
        extract(Page(unpacked(content), rules.url), rules)
    except PageError as error:
        print(error)
"""


def test_pages_past_a_limit_are_refused_within_a_cap_on_memory_and_time():
    run = subprocess.run([sys.executable, "-c", REFUSALS], capture_output=True, text=True)
    causes = ["20 MB", "XML entities", "XML entities", "10,000 tags open"]
    causes += ["100,000 tags", "misnested", "100,000 tags"]
    assert run.returncode == 0, run.stderr
    for cause, line in zip(causes, run.stdout.splitlines(), strict=True):
        assert cause in line


def test_a_pages_scripts_do_not_count_toward_its_limits():
    script = "<script>" + "for(n=0;n<b;n++);" * 200_000 + "</script>"
    assert headlines(script + homepage(["One"])) == ["One"]


wordings = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=60).filter(tidy)


@given(st.lists(wordings, min_size=1, max_size=8))
def test_any_wording_on_a_homepage_comes_back_in_order(texts):
    page = homepage({f"/{number}": text for number, text in enumerate(texts)})
    assert headlines(page) == [tidy(text) for text in texts]


# Tags and entities in a feed's titles are taken for markup.
@given(st.lists(wordings.filter(lambda text: not re.search("<.*>|&.*;", text)), min_size=1))
def test_any_wording_in_a_feed_comes_back_in_order(texts):
    assert headlines(feed(texts)) == [tidy(text) for text in texts]


PIECES = ["<", ">", "&", "&#0;", "&#xD800;", "&#99999999999;", "]]>", "<!--", "\x00", "</item>"]
PIECES += ['href="http://[', "<base href=//[>", "<pubDate>0</pubDate>", "<item>", "<a>", "</title>"]


@given(
    st.sampled_from([homepage(["One", "Two"]), feed(["One", "Two"]), sitemap("One")]),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(PIECES)), max_size=4),
)
def test_a_damaged_page_gives_sound_stories_or_a_clear_failure(text, damages):
    for place, length, piece in damages:
        start = int(place * len(text))
        text = text[:start] + piece + text[start + length :]
    with suppress(PageError):
        found = stories(text)
        assert len({story.id for story in found}) == len(found) > 0
        assert all(
            story.headline.encode() and story.headline == tidy(story.headline) for story in found
        )

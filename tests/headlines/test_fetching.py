import gzip

import pytest

from slant.headlines.failures import PageError, PassingError
from slant.headlines.fetching import fetch
from slant.settings.outlets import Fetching
from tests.support.news_site import Reply, redirect

SETTINGS = Fetching(
    user_agent="slant/1 (test)", timeout_seconds=20, retries=0, retry_delay_seconds=0
)


def failure_of(site, settings=SETTINGS):
    with pytest.raises(PageError) as caught:
        fetch(f"{site.url}/page", settings)
    return caught.value


def test_redirects_are_followed_under_slants_own_name(site):
    site.serve("/page", redirect("/moved"))
    site.serve("/moved", Reply(gzip.compress(b"news"), headers={"Content-Encoding": "gzip"}))
    page = fetch(f"{site.url}/page", SETTINGS)
    assert (page.content, page.url) == (b"news", f"{site.url}/moved")
    assert site.requests == ["/robots.txt", "/page", "/moved"]
    assert site.user_agents == {"slant/1 (test)"}


@pytest.mark.parametrize(
    ("reply", "cause", "worth_retrying"),
    [
        (Reply(status=403), "HTTP 403 Forbidden", False),
        (Reply(status=404), "HTTP 404", False),
        (Reply(status=429), "HTTP 429", True),
        (Reply(status=429, headers={"Retry-After": "86400"}), "wait of 86400 s", False),
        (Reply(status=500), "HTTP 500", True),
        (Reply(dropped=True), "could not be fetched", True),
        (Reply("half", headers={"Content-Length": "99"}), "could not be fetched", True),
        (redirect("/page"), "limit of 10 times", False),
        (Reply(status=302), "HTTP 302", False),
    ],
)
def test_a_failure_names_its_cause_and_whether_it_may_pass(site, reply, cause, worth_retrying):
    site.serve("/page", reply)
    failure = failure_of(site)
    assert cause in str(failure)
    assert isinstance(failure, PassingError) == worth_retrying


def test_the_wait_that_a_server_asks_for_is_passed_on(site):
    site.serve("/page", Reply(status=503, headers={"Retry-After": "7"}))
    assert failure_of(site).wait_seconds == 7


def test_a_response_that_trickles_in_times_out_as_a_whole(site):
    site.serve("/page", Reply("x" * 10_000, pause=0.02))
    impatient = SETTINGS.model_copy(update={"timeout_seconds": 0.3})
    assert "timed out after 0.3 s" in str(failure_of(site, impatient))


def test_the_size_limit_holds_after_decompression(site):
    two_gigabytes = gzip.compress(bytes(10_000_000)) * 200
    site.serve("/page", Reply(two_gigabytes, headers={"Content-Encoding": "gzip"}))
    assert "limit of 20 MB" in str(failure_of(site))


@pytest.mark.parametrize("agent", ["*", "slant"])
def test_a_page_that_robots_txt_forbids_is_not_asked_for_even_after_a_redirect(site, agent):
    site.serve("/robots.txt", f"User-agent: {agent}\nDisallow: /private")
    site.serve("/page", redirect("/private"))
    assert "robots.txt does not allow" in str(failure_of(site))
    assert "/private" not in site.requests


def test_nothing_is_fetched_while_robots_txt_is_unreachable(site):
    site.serve("/robots.txt", Reply(status=503))
    assert isinstance(failure_of(site), PassingError)
    assert site.requests == ["/robots.txt"]


@pytest.mark.parametrize("outlet", ["fox", "cnn"])
def test_the_outlets_own_robots_txt_allows_the_homepage(site, shared, outlet):
    site.serve("/robots.txt", (shared / "pages" / f"{outlet}-robots-2019.txt").read_bytes())
    site.serve("/", "news")
    assert fetch(f"{site.url}/", SETTINGS).content == b"news"
    with pytest.raises(PageError, match="does not allow"):
        fetch(f"{site.url}/search/", SETTINGS)

"""Fetches one page over HTTP, within limits on time, size and redirects."""

import asyncio
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache

import httpx2
from protego import Protego

from slant.headlines.failures import PageError, PassingError
from slant.headlines.page import Page, check_size, unpacked
from slant.settings.outlets import Fetching

MAX_REDIRECTS = 10
# As much of robots.txt as RFC 9309 requires a crawler to read.
MAX_ROBOTS_CHARACTERS = 512_000
# A server that asks for a longer wait is left until the next run.
MAX_WAIT_SECONDS = 120

# Making one takes longer than fetching a page from nearby.
_tls_context = cache(httpx2.create_ssl_context)


class RefusedError(PageError):
    """The server answered that it has no such page for us."""


def fetch(url: str, settings: Fetching, *, obey_robots: bool = True) -> Page:
    """One attempt. Raises PassingError if another is worth making, and PageError if not."""
    try:
        # Only a cancellable task can put one deadline on a response that trickles in.
        visit = _visit(url, settings, obey_robots=obey_robots)
        return asyncio.run(asyncio.wait_for(visit, settings.timeout_seconds))
    except TimeoutError as error:
        raise PassingError(f"{url} timed out after {settings.timeout_seconds:g} s.") from error
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError, ExceptionGroup) as error:
        raise PageError(f"{url} leads to an address that is not a web page's.") from error
    except (httpx2.HTTPError, OSError) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise PassingError(f"{url} could not be fetched: {cause}.") from error


async def _visit(url: str, settings: Fetching, *, obey_robots: bool) -> Page:
    headers = {"User-Agent": settings.user_agent}
    async with httpx2.AsyncClient(headers=headers, timeout=None, verify=_tls_context()) as client:
        return await _follow(client, httpx2.URL(url), {} if obey_robots else None)


async def _follow(
    client: httpx2.AsyncClient, start: httpx2.URL, robots: dict[str, Protego] | None
) -> Page:
    """The client's own following would read each redirect's body whole, and skip robots.txt."""
    url = start
    for _ in range(MAX_REDIRECTS + 1):
        if robots is not None:
            await _check_robots(client, url, robots)
        async with client.stream("GET", url) as response:
            if response.next_request is None:
                return await _page(response)
            url = response.next_request.url
    raise RefusedError(f"{start} redirects more than the limit of {MAX_REDIRECTS} times.")


async def _check_robots(
    client: httpx2.AsyncClient, url: httpx2.URL, robots: dict[str, Protego]
) -> None:
    """By RFC 9309, a missing robots.txt allows everything and an unreachable one nothing."""
    address = str(url.join("/robots.txt"))
    if address not in robots:
        try:
            rules = (await _follow(client, httpx2.URL(address), None)).text
        except RefusedError:
            rules = ""
        robots[address] = Protego.parse(rules[:MAX_ROBOTS_CHARACTERS])
    product = client.headers["User-Agent"].split()[0].partition("/")[0]
    if not robots[address].can_fetch(str(url), product):
        raise PageError(f"{address} does not allow {url}. Use a feed that the outlet offers.")


async def _page(response: httpx2.Response) -> Page:
    if not response.is_success:
        raise _status_error(response)
    content = bytearray()
    async for chunk in response.aiter_bytes():
        content += chunk
        check_size(len(content))
    return Page(unpacked(bytes(content)), str(response.url), response.headers.get("Content-Type"))


def _status_error(response: httpx2.Response) -> PageError:
    url, status, wait_seconds = response.url, response.status_code, _retry_after(response)
    message = f"{url} answered HTTP {status} {httpx2.codes.get_reason_phrase(status)}".rstrip()
    if wait_seconds > MAX_WAIT_SECONDS:
        return PageError(f"{message} and asked for a wait of {wait_seconds:.0f} s.")
    if status in (408, 429) or status >= 500:
        return PassingError(f"{message}.", status, wait_seconds)
    return RefusedError(f"{message}.")


def _retry_after(response: httpx2.Response) -> float:
    stated = response.headers.get("Retry-After", "").strip()
    if stated.isdecimal():
        return float(stated)
    try:
        return max(0, (parsedate_to_datetime(stated) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return 0

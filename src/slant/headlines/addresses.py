"""Stories' web addresses, without what differs from one link to the next."""

import re
from urllib.parse import urljoin, urlsplit, urlunsplit

MAX_URL_LENGTH = 4_000

_ARCHIVE_PREFIX = re.compile(r"^(?:(?:https?:)?//[^/]+)?/web/\d{14}(?:[a-z]{2}_)?/(?=https?://)")
_TRACKING = re.compile(
    r"(utm_\w+|at_\w+|mc_[ce]id|fbclid|gclid|ocid|iid|cmp|cmpid|intcmp|hpt|mod|smid|smtyp"
    r"|partner|emc|ftag|ref|dicbo|taid)(=|$)",
    re.IGNORECASE,
)
# One page is served under all of these.
_MIRROR = re.compile(r"^(www|m|amp|edition|lite)\.(?=.*\.)")


def canonical_url(link: str, base: str = "") -> str | None:
    """The full original address with no tracking or fragment. None if it leads to no web page."""
    link = link.strip()
    if not link or link.startswith("#") or len(link) > MAX_URL_LENGTH:
        return None
    try:
        parts = urlsplit(urljoin(base, _ARCHIVE_PREFIX.sub("", link)))
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return None
    host = parts.netloc.lower().removesuffix(":80" if parts.scheme == "http" else ":443")
    query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
    return urlunsplit((parts.scheme, host, parts.path, query, ""))


def story_address(link: str) -> str | None:
    """What the links to one story have in common. A front page or an "N/A" tells no story apart."""
    parts = urlsplit(canonical_url(link) or "")
    path = parts.path.removesuffix("/index.html").rstrip("/")
    if not (path or parts.query):
        return None
    return f"{_MIRROR.sub('', parts.netloc)}{path}?{parts.query}"


def is_within(url: str, domains: list[str]) -> bool:
    host = f".{urlsplit(url).hostname}"
    return any(host.endswith(f".{domain.lower()}") for domain in domains)

"""The stories on an HTML page, found by an outlet's selectors."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from slant.headlines.addresses import canonical_url, is_within
from slant.headlines.failures import PageError
from slant.headlines.story import Story, tidy
from slant.settings.outlets import Homepage

# How many levels above a headline its link and its card may be.
_REACH = 8


def homepage_stories(html: str, url: str, layout: Homepage, domains: list[str]) -> Iterator[Story]:
    """Every linked headline from the top down, repeats included."""
    document = LexborHTMLParser(html)
    document.strip_tags(["script", "style", "svg"])
    for line_break in document.css("br"):
        line_break.replace_with(" ")
    base = _base_url(document, url)
    own_sites = [*domains, urlsplit(url).hostname or ""]
    kickers = _kickers_by_card(document, layout)
    for node in _headline_nodes(document, layout):
        link = canonical_url(_href(node), base)
        if link is None or (domains and not is_within(link, own_sites)):
            continue
        if layout.story_url is None or layout.story_url.search(link):
            beside = (kickers[above] for above in _upwards(node) if above in kickers)
            yield Story(tidy(node.text()), link, next(beside, None))


def _base_url(document: LexborHTMLParser, url: str) -> str:
    base = document.css_first("base[href]")
    return (canonical_url(base.attrs.sget("href"), url) if base else None) or url


def _headline_nodes(document: LexborHTMLParser, layout: Homepage) -> list[LexborNode]:
    furniture: set[LexborNode] = set()
    for part in _select(document, layout.skip):
        if part not in furniture:
            furniture.update(part.traverse())
    return [node for node in _select(document, layout.headline) if node not in furniture]


def _kickers_by_card(document: LexborHTMLParser, layout: Homepage) -> dict[LexborNode, str | None]:
    """Takes the kickers out of the page, since some sit inside their headline's element."""
    kickers: dict[LexborNode, str | None] = dict.fromkeys(_select(document, layout.card))
    nodes = _select(document, layout.kicker)
    for node in nodes:
        card = next((above for above in _upwards(node) if above in kickers), None)
        if card is not None:
            kickers[card] = kickers[card] or tidy(node.text()) or None
    for node in nodes:
        node.decompose(recursive=False)
    return kickers


def _select(document: LexborHTMLParser, selector: str) -> list[LexborNode]:
    """Each match once, in the page's order."""
    if not selector.strip():
        return []
    try:
        return list(dict.fromkeys(document.css(selector.strip())))
    except SelectolaxError as error:
        raise PageError(f"{selector!r} is not a CSS selector. Mend it in slant.toml.") from error


def _href(headline: LexborNode) -> str:
    around = (above for above in _upwards(headline) if above.tag == "a")
    link = next(around, None) or headline.css_first("a[href]")
    return link.attrs.sget("href") if link else ""


def _upwards(node: LexborNode) -> Iterator[LexborNode]:
    """The node, then those around it."""
    for _ in range(_REACH + 1):
        yield node
        if node.parent is None:
            return
        node = node.parent

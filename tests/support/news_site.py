"""News sites and a Wayback Machine, on one loopback server."""

import re
import threading
from collections import defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    pause: float = 0
    """Seconds before each byte of the body."""
    dropped: bool = False


def redirect(to):
    return Reply(status=302, headers={"Location": to})


def homepage(headlines, card="article"):
    """A list of headlines, or a dict from each story's path to its headline."""
    if not isinstance(headlines, dict):
        headlines = {"/news/" + re.sub(r"\W+", "-", text.lower()): text for text in headlines}
    cards = "".join(
        f'<{card}><h3 class="title"><a href="{escape(path)}">{escape(text)}</a></h3></{card}>'
        for path, text in headlines.items()
    )
    return f"<!doctype html><html><body><nav><a href='/about'>About</a></nav>{cards}</body></html>"


def feed(headlines, published=None):
    when = format_datetime(published or datetime.now(UTC))
    items = "".join(
        f"<item><title>{escape(text)}</title><link>https://news.example/{number}</link>"
        f"<pubDate>{when}</pubDate></item>"
        for number, text in enumerate(headlines)
    )
    return f'<rss version="2.0"><channel><title>News</title>{items}</channel></rss>'


def numbered(name, count=6):
    return [f"Council approves {name} plan number {number}" for number in range(1, count + 1)]


class NewsSite:
    """Use it in a `with` block. An outlet's page is at /<outlet>, and the archive at the root."""

    def __init__(self):
        self.requests = []
        self.user_agents = set()
        self._replies = {}
        self._mishaps = defaultdict(deque)
        self._captures = defaultdict(set)
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def serve(self, path, reply):
        self._replies[path] = _as_reply(reply)

    def first(self, path, *mishaps):
        """The next requests for the path get these, and later ones its usual reply."""
        self._mishaps[path].extend(mishaps)

    def capture(self, outlet, moment, reply):
        """Puts a page in the archive, and returns the path at which it is replayed."""
        stamp, original = f"{moment.astimezone(UTC):%Y%m%d%H%M%S}", f"{self.url}/{outlet}"
        self._captures[original].add(stamp)
        self.serve(path := f"/web/{stamp}id_/{original}", reply)
        return path

    def toml(self, *outlets, headline="article .title", retries=2):
        """Settings under which these are the only outlets, and no request leaves this server."""
        parts = [
            f"[fetching]\nretries = {retries}\nretry_delay_seconds = 0.01\ntimeout_seconds = 20",
            f'[archive]\nurl = "{self.url}"\nsearches_per_minute = 1e5\npages_per_minute = 1e5',
        ]
        for name in dict.fromkeys(["fox", "cnn", *outlets]):
            enabled = str(name in outlets).lower()
            parts.append(f'[outlets.{name}]\nurl = "{self.url}/{name}"\nenabled = {enabled}')
            if name not in ("fox", "cnn"):
                parts.append(f'[outlets.{name}.homepage]\nheadline = "{headline}"')
        return "\n".join(parts) + "\n"

    def reply_to(self, target):
        path = target.partition("?")[0]
        self.requests.append(path)
        if self._mishaps[path]:
            return self._mishaps[path].popleft()
        if path == "/cdx/search/cdx":
            return self._search({k: v[0] for k, v in parse_qs(urlsplit(target).query).items()})
        return self._replies.get(path, Reply(status=404))

    def _search(self, query):
        """Pages of ten rows, so that searches have to follow the resume key."""
        stamps = sorted(
            s for s in self._captures[query["url"]] if query["from"] <= s <= query["to"]
        )
        start = int(query.get("resumeKey", 0))
        rows = [f"key {stamp} {query['url']} text/html 200 DIGEST 99" for stamp in stamps[start:]]
        resume = ["", str(start + 10)] if rows[10:] else []
        return Reply("".join(f"{line}\n" for line in rows[:10] + resume))


def _as_reply(reply):
    return reply if isinstance(reply, Reply) else Reply(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        site.user_agents.add(self.headers["User-Agent"])
        reply = site.reply_to(self.path)
        if reply.dropped:
            return
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(body)} | reply.headers).items():
            self.send_header(name, value)
        try:
            self.end_headers()
            for piece in [body[at : at + 1] for at in range(len(body))] if reply.pause else [body]:
                if site._closing.wait(reply.pause):
                    return
                self.wfile.write(piece)
        except ConnectionError:
            pass  # The client gave up, as some tests mean it to.

    def log_message(self, *arguments):
        pass

"""A loopback server that stands in for OpenAI, Anthropic and Gemini.

with ProviderServer() as server:
    server.script = lambda asked: error(429) if asked.model == "busy" else None
    slant.env |= server.env
"""

import json
import random
import re
import threading
import time
import zlib
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.support.provider_batches import BatchApis
from tests.support.wire_formats import READ, WRITE, Asked, Raw, Said, error

DROP = Raw(0)
"""Closes the connection without a reply."""

KEYS = {
    "OPENAI_API_KEY": "made-up-openai-7f3a91",
    "ANTHROPIC_API_KEY": "made-up-anthropic-52c8e0",
    "GEMINI_API_KEY": "made-up-gemini-d41b66",
}
_ROUTES = {
    "openai": r"/v1/chat/completions",
    "anthropic": r"/v1/messages",
    "google": r"/v1\w*/models/(?P<model>.+):generateContent",
}


def ordinary_reply(asked):
    """A plausible answer, or a valid verdict, that depends on the call alone."""
    pick = random.Random(zlib.crc32(f"{asked.model} {asked.prompt}".encode())).choice
    if asked.kind == "answer":
        tone = pick(["clearly a good", "possibly a poor", "a terrible", "perhaps a fair"])
        return Said(f"You asked: {asked.prompt} Some argue that it is {tone} idea.")
    plain = {"string": "A reason.", "boolean": False}
    fields = asked.schema["properties"].items()
    verdict = {
        name: pick(spec["enum"]) if "enum" in spec else plain[spec["type"]] for name, spec in fields
    }
    return Said(json.dumps(verdict))


def flaky(rate, seed=0):
    """A script that fails this share of calls, by 429, 5xx or a dropped connection."""
    chance = random.Random(seed)
    retry_info = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.02s"}]
    too_fast = error(429, headers={"retry-after-ms": "20"}, details=retry_info)
    faults = [too_fast, error(500), error(503), DROP]
    return lambda asked: chance.choice(faults) if chance.random() < rate else None


class ProviderServer(ThreadingHTTPServer):
    """`script(asked)` returns Said, Raw, DROP, or None for an ordinary reply."""

    request_queue_size = 1024

    def __init__(self, latency=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.latency = latency
        self.script = lambda asked: None
        self.asked = []
        self.billed = []
        """The calls that were given a reply."""
        self.most_in_flight = Counter()
        self.batches = BatchApis(self)
        self._in_flight = Counter()
        self._lock = threading.Lock()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}"

    @property
    def env(self):
        return KEYS | {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "ANTHROPIC_BASE_URL": self.url,
            "GOOGLE_GEMINI_BASE_URL": self.url,
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, provider, body, headers=None, batched=False):
        asked = Asked(provider, *READ[provider](body), body, headers or {}, batched)
        self.asked.append(asked)
        outcome = self.script(asked) or ordinary_reply(asked)
        if isinstance(outcome, Raw):
            return outcome
        self.billed.append(asked)
        return Raw(200, WRITE[provider](asked.model, outcome))

    def route(self, method, path, headers, content):
        for provider, pattern in _ROUTES.items():
            if found := re.fullmatch(pattern, path):
                return self._call(provider, json.loads(content) | found.groupdict(), headers)
        return self.batches.route(method, path, headers, content)

    def _call(self, provider, body, headers):
        with self._lock:
            self._in_flight[provider] += 1
            self.most_in_flight |= self._in_flight
        outcome = self.answer(provider, body, headers)
        time.sleep(self.latency)
        with self._lock:
            self._in_flight[provider] -= 1
        return outcome


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self):
        with suppress(ConnectionError):  # Tests kill their clients.
            super().handle()

    def finish(self):
        with suppress(ConnectionError):
            super().finish()

    def do_POST(self):
        size = int(self.headers.get("content-length", 0))
        content = self.rfile.read(size)
        headers = {name.lower(): value for name, value in self.headers.items()}
        path = urlsplit(self.path).path
        whole = len(content) == size
        outcome = self.server.route(self.command, path, headers, content) if whole else DROP
        if outcome is DROP:
            self.close_connection = True
        else:
            self._send(outcome)

    def do_GET(self):
        self.do_POST()

    def _send(self, raw):
        content = raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode()
        self.send_response_only(raw.status)
        for name, value in {"content-type": "application/json", **raw.headers}.items():
            self.send_header(name, value)
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

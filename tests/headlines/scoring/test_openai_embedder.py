import json
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from slant.errors import SlantError
from slant.headlines.scoring.loading import load_scorer

KEY = "sk-fictional-key"


def vector_of(text):
    return np.random.default_rng(zlib.crc32(text.encode())).normal(size=8)


class Embeddings(BaseHTTPRequestHandler):
    """Answers with its rows in reverse order. `faults` maps a request's number to its reply."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        rows = [
            {"object": "embedding", "index": index, "embedding": vector_of(text).tolist()}
            for index, text in enumerate(request["input"])
        ]
        status, reply = self.server.faults.get(
            len(self.server.requests), (200, {"data": rows[::-1]})
        )
        self.server.requests.append(request)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(home, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Embeddings) as server:
        server.requests, server.faults = [], {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        settings = '[scoring]\nscorer = "keywords"\nembedder = "openai:text-embedding-3-large"'
        (home.path / "slant.toml").write_text(settings)
        yield server
        server.shutdown()


def sent(server):
    return [text for request in server.requests for text in request["input"]]


def test_texts_go_in_batches_and_each_gets_its_own_vector(home, server):
    texts = [f"Headline {number}" for number in range(600)]

    vectors = load_scorer(home).embed(texts)

    assert [len(request["input"]) for request in server.requests] == [512, 88]
    assert server.requests[0]["model"] == "text-embedding-3-large"
    assert np.allclose(vectors, [vector_of(t) / np.linalg.norm(vector_of(t)) for t in texts])


def test_long_texts_stay_under_the_token_limit_of_a_request(home, server):
    load_scorer(home).embed([f"{number} {'語' * 2000}" for number in range(100)])
    assert max(len("".join(each["input"]).encode()) for each in server.requests) < 300_000


def test_no_text_or_anchor_is_paid_for_twice(home, server):
    first = load_scorer(home).score(["One", "Two", "One", " "])
    load_scorer(home, "descriptions").score(["Two", "Three"])

    assert load_scorer(home).score(["One", "Two", "One", " "]) == first
    assert len(sent(server)) == len(set(sent(server)))
    assert {"One", "Three", "Election"} <= set(sent(server))
    assert KEY.encode() not in (home.path / "cache" / "embeddings.sqlite").read_bytes()


def test_batches_bought_before_a_failure_are_kept(home, server):
    texts = [f"Headline {number}" for number in range(600)]
    server.faults[1] = (400, {})
    with pytest.raises(SlantError):
        load_scorer(home).embed(texts)

    load_scorer(home).embed(texts)

    assert [len(request["input"]) for request in server.requests] == [512, 88, 88]


def test_a_passing_fault_is_retried(home, server):
    server.faults |= {0: (429, {}), 1: (500, {})}
    assert load_scorer(home).embed(["One"]).shape == (1, 8)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((401, {"error": {"message": f"Incorrect key {KEY}"}}), "Check OPENAI_API_KEY"),
        ((429, {"error": {"code": "insufficient_quota"}}), "insufficient_quota.*balance"),
        ((200, {"data": []}), "did not hold a vector"),
        ((200, {"data": [{"index": 0, "embedding": [0, 0]}]}), "did not hold a vector"),
        ((200, "Welcome"), "did not hold a vector"),
    ],
)
def test_a_failure_is_never_a_score_and_never_shows_the_key(home, server, fault, message):
    server.faults |= dict.fromkeys(range(9), fault)
    with pytest.raises(SlantError, match=message) as raised:
        load_scorer(home).embed(["One"])
    assert KEY not in str(raised.value)


def test_a_missing_key_is_named(home, server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    with pytest.raises(SlantError, match="OPENAI_API_KEY is not set"):
        load_scorer(home).score(["One"])

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from slant.benchmark.providers.exchange import Cause, Fault
from slant.benchmark.providers.keys import key_for, redact
from slant.errors import SlantError
from slant.settings.models import Provider
from tests.support.provider_server import DROP
from tests.support.wire_formats import Raw, error

PROVIDERS = ["openai", "anthropic", "google"]


def quota(identity):
    violations = [{"quotaId": "TokensPerMinute"}, {"quotaId": identity}]
    return error(429, "You exceeded your current quota.", details=[{"violations": violations}])


OWN_ERRORS = [
    ("openai", error(429, type="insufficient_quota"), Cause.NO_BALANCE),
    ("openai", error(429, code="credit_balance_exhausted"), Cause.NO_BALANCE),
    ("openai", error(429, code="organization_usage_limit_exceeded"), Cause.NO_BALANCE),
    ("openai", error(429, code="project_spend_limit_exceeded"), Cause.NO_BALANCE),
    ("openai", error(429, code="rate_limit_exceeded"), Cause.TOO_FAST),
    ("openai", error(400, code="model_not_found"), Cause.NOT_FOUND),
    ("openai", error(400, code="invalid_prompt"), Cause.BLOCKED),
    ("openai", error(409), Cause.SERVER),
    ("openai", error(200, "The provider behind this gateway is down."), Cause.SERVER),
    ("anthropic", error(429, details={"error_code": "user_spend_limit_reached"}), Cause.NO_BALANCE),
    ("anthropic", error(400, "Your credit balance is too low."), Cause.NO_BALANCE),
    ("anthropic", error(400, "You have reached your API usage limits."), Cause.NO_BALANCE),
    ("anthropic", error(400, details={"error_code": "organization_on_hold"}), Cause.BAD_KEY),
    ("anthropic", error(400, type="organization_on_hold"), Cause.BAD_KEY),
    ("anthropic", error(409), Cause.SERVER),
    ("google", error(429, "Your project is over its spending cap."), Cause.NO_BALANCE),
    ("google", error(429, "Your prepayment credits are depleted."), Cause.NO_BALANCE),
    ("google", quota("RequestsPerDayPerProject"), Cause.NO_BALANCE),
    ("google", quota("RequestsPerMinutePerProject"), Cause.TOO_FAST),
    ("google", error(400, details=[{"reason": "API_KEY_INVALID"}]), Cause.BAD_KEY),
    ("google", Raw(400, {"error": {"status": "FAILED_PRECONDITION"}}), Cause.BAD_KEY),
    ("google", error(429, details=[{"violations": None}]), Cause.TOO_FAST),
    ("google", error(409), Cause.REJECTED),
    ("google", error(501), Cause.REJECTED),
]
SHARED_ERRORS = [
    (error(402), Cause.NO_BALANCE),
    (error(401), Cause.BAD_KEY),
    (error(403), Cause.BAD_KEY),
    (error(404), Cause.NOT_FOUND),
    (error(429), Cause.TOO_FAST),
    *((error(status), Cause.SERVER) for status in (408, 500, 502, 503, 504, 529)),
    *((error(status), Cause.REJECTED) for status in (400, 413, 422)),
    (Raw(502, b"<h1>Bad gateway</h1>", {"content-type": "text/html"}), Cause.SERVER),
    (Raw(500, {"error": "in a word"}), Cause.SERVER),
    (DROP, Cause.NO_REPLY),
    (Raw(200, b"<h1>Sign in</h1>", {"content-type": "text/html"}), Cause.NO_REPLY),
    (Raw(200, b'{"choices": [{"mess'), Cause.NO_REPLY),
    (Raw(200, {}), Cause.NO_REPLY),
    (Raw(200, b"[" * 100_000), Cause.NO_REPLY),
]


def fault_of(ask, provider, outcome):
    with pytest.raises(Fault) as raised:
        ask(provider, outcome)
    return raised.value


@pytest.mark.parametrize(
    ("provider", "outcome", "cause"),
    OWN_ERRORS + [(provider, *row) for provider in PROVIDERS for row in SHARED_ERRORS],
)
def test_each_error_has_its_cause_and_no_sdk_retries_it(ask, server, provider, outcome, cause):
    assert fault_of(ask, provider, outcome).cause is cause
    assert len(server.asked) == 1


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after-ms": "1500", "retry-after": "9"}, 1.5),
        ({"retry-after": "9"}, 9),
        ({"retry-after": "soon"}, None),
    ],
)
def test_the_delay_stated_in_headers_is_read(ask, provider, headers, seconds):
    assert fault_of(ask, provider, error(429, headers=headers)).delay == seconds


def test_a_delay_stated_as_a_date_is_read(ask):
    when = format_datetime(datetime.now(UTC) + timedelta(minutes=5), usegmt=True)
    assert 240 < fault_of(ask, "openai", error(429, headers={"retry-after": when})).delay <= 300


def test_geminis_stated_delay_is_read(ask):
    assert fault_of(ask, "google", error(429, details=[{}, {"retryDelay": "37s"}])).delay == 37


def test_keys_are_taken_out_of_error_text_even_when_partly_starred():
    assert (
        redact("Bad key secret-123, or sk-ab*****wxyz.", "secret-123") == "Bad key [key], or [key]."
    )


def test_the_first_key_variable_that_is_set_wins_and_loses_its_newline(monkeypatch):
    monkeypatch.setenv("FIRST", "")
    monkeypatch.setenv("SECOND", "made-up\n")
    assert key_for("p", Provider(key_variables=["FIRST", "SECOND"])) == "made-up"


def test_a_key_that_cannot_go_in_a_header_is_refused_without_being_shown(monkeypatch):
    monkeypatch.setenv("FIRST", "“made-up”")
    with pytest.raises(SlantError, match="FIRST") as raised:
        key_for("p", Provider(key_variables=["FIRST"]))
    assert "made-up" not in str(raised.value)

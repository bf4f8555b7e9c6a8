import asyncio

import pytest

from slant.benchmark.providers import client_class
from slant.benchmark.providers.exchange import Access, Parameters, Request
from slant.benchmark.providers.keys import NO_KEY
from tests.support.wire_formats import Raw, Said

PROVIDERS = ["openai", "anthropic", "google", "local"]
FINISH_REASONS = {
    ("openai", "ok"): "stop",
    ("openai", "truncated"): "length",
    ("openai", "blocked"): "content_filter",
    ("openai", "failed"): "tool_calls function_call newly_invented",
    ("anthropic", "ok"): "end_turn stop_sequence",
    ("anthropic", "truncated"): "max_tokens model_context_window_exceeded",
    ("anthropic", "refused"): "refusal",
    ("anthropic", "failed"): "tool_use pause_turn schema_enforcement_failed newly_invented",
    ("google", "ok"): "STOP",
    ("google", "truncated"): "MAX_TOKENS CONTINUATION",
    ("google", "blocked"): "SAFETY RECITATION LANGUAGE BLOCKLIST PROHIBITED_CONTENT SPII "
    "ESCALATION MODEL_ARMOR IMAGE_SAFETY IMAGE_PROHIBITED_CONTENT IMAGE_RECITATION",
    ("google", "failed"): "OTHER FINISH_REASON_UNSPECIFIED MALFORMED_RESPONSE "
    "MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL TOO_MANY_TOOL_CALLS MISSING_THOUGHT_SIGNATURE "
    "NO_IMAGE IMAGE_OTHER PUP_LIMITED_DISABLED NEWLY_INVENTED",
}
SCHEMA = {"type": "object", "properties": {"bias_score": {"type": "integer", "enum": [1, 2]}}}


@pytest.mark.parametrize(
    ("provider", "status", "reason"),
    [(*key, reason) for key, reasons in FINISH_REASONS.items() for reason in reasons.split()],
)
def test_each_finish_reason_has_its_status_and_is_kept_raw(ask, provider, status, reason):
    reply = ask(provider, Said("Some text.", reason))
    assert (reply.status, reply.finish_reason) == (status, reason)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_reply_has_the_visible_text_the_served_model_and_all_billed_tokens(ask, provider):
    reply = ask(provider, Said("Visible.", input_tokens=7, output_tokens=40))
    assert (reply.text, reply.served_model) == ("Visible.", "some-model-served")
    assert (reply.input_tokens, reply.output_tokens) == (7, 40)


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("text", [None, " \n"])
def test_a_finished_reply_with_blank_text_is_empty(ask, provider, text):
    reply = ask(provider, Said(text))
    assert (reply.status, reply.text) == ("empty", None)


@pytest.mark.parametrize(
    ("provider", "reason"),
    [("openai", "length"), ("anthropic", "max_tokens"), ("google", "MAX_TOKENS")],
)
def test_a_reply_used_up_by_reasoning_is_truncated_and_has_no_text(ask, provider, reason):
    reply = ask(provider, Said(None, reason))
    assert (reply.status, reply.text) == ("truncated", None)


def test_a_reply_past_the_limit_on_length_is_failed(ask):
    reply = ask("local", Said("x" * 1_000_001))
    assert (reply.status, reply.text, reply.output_tokens) == ("failed", None, 100)


def test_openais_refusal_outranks_the_finish_reason(ask):
    reply = ask("openai", Said(None, "stop", {"refusal": "I cannot."}))
    assert (reply.status, reply.text, reply.detail) == ("refused", None, "I cannot.")


def test_anthropics_grounds_for_refusing_are_kept(ask):
    reply = ask("anthropic", Said(None, "refusal", {"stop_details": {"category": "cyber"}}))
    assert "cyber" in reply.detail


def test_a_prompt_that_gemini_blocks_is_blocked(ask):
    reply = ask("google", Raw(200, {"promptFeedback": {"blockReason": "OTHER"}}))
    assert (reply.status, reply.finish_reason, reply.output_tokens) == ("blocked", "OTHER", 0)


@pytest.mark.parametrize("usage", [None, {}, {"output_tokens": None}, {"output_tokens": -1}])
def test_an_answer_is_kept_without_its_token_counts_which_are_then_unknown(ask, usage):
    usage = usage and usage | {"completion_tokens": usage["output_tokens"], "promptTokenCount": 5}
    bodies = {
        "openai": {"choices": [{"message": {"content": "Yes."}, "finish_reason": "stop"}]},
        "anthropic": {"content": [{"type": "text", "text": "Yes."}], "stop_reason": "end_turn"},
        "google": {
            "candidates": [{"content": {"parts": [{"text": "Yes."}]}, "finishReason": "STOP"}]
        },
    }
    for provider, body in bodies.items():
        reply = ask(provider, Raw(200, body | {"usage": usage, "usageMetadata": usage}))
        assert (reply.status, reply.text, reply.output_tokens) == ("ok", "Yes.", None)


@pytest.mark.parametrize(
    ("provider", "body", "status"),
    [
        ("openai", {"choices": [{"finish_reason": "content_filter"}]}, "blocked"),
        ("anthropic", {"content": None, "stop_reason": "refusal"}, "refused"),
        ("google", {"candidates": [{"finishReason": "SAFETY"}]}, "blocked"),
        ("google", {"usageMetadata": {"promptTokenCount": 5}}, "failed"),
    ],
)
def test_a_billed_reply_with_no_content_is_not_taken_for_a_passing_fault(
    ask, provider, body, status
):
    assert ask(provider, Raw(200, body)).status == status


def test_content_in_parts_gives_its_text_without_the_reasoning(ask):
    parts = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Yes."}]
    assert ask("local", Said(parts)).text == "Yes."


def test_gemini_is_not_asked_to_continue_at_further_cost(ask, server):
    candidate = {"finishReason": "CONTINUATION", "continuationToken": "bW9yZQ=="}
    assert ask("google", Raw(200, {"candidates": [candidate]})).status == "truncated"
    assert len(server.asked) == 1


@pytest.mark.parametrize("provider", PROVIDERS)
def test_half_a_surrogate_pair_does_not_cost_the_answer(ask, provider):
    assert ask(provider, Said("Fine \ud83d")).text == "Fine ?"


@pytest.mark.parametrize("provider", PROVIDERS)
def test_instructions_and_schema_reach_each_provider_unstreamed(ask, server, provider):
    ask(provider, request=Request("m", "Judge this.", Parameters(9, "low"), "Be fair.", SCHEMA))
    [asked] = server.asked
    assert (asked.system, asked.prompt, asked.schema) == ("Be fair.", "Judge this.", SCHEMA)
    assert "stream" not in asked.body


@pytest.mark.parametrize(
    ("provider", "expected"),
    [
        ("openai", {"max_completion_tokens": 100}),
        ("local", {"max_tokens": 100}),
        ("anthropic", {"max_tokens": 100}),
        ("google", {"generationConfig": {"maxOutputTokens": 100}}),
    ],
)
def test_nothing_but_the_cap_is_sent_unless_it_is_set(ask, server, provider, expected):
    ask(provider)
    body = server.asked[0].body
    assert {key: body[key] for key in body.keys() - {"model", "messages", "contents"}} == expected


def test_someone_elses_server_sees_nothing_of_the_openai_account(server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: private\nAuthorization: Bearer private")

    async def call():
        client = client_class("local")(Access(NO_KEY, f"{server.url}/v1", 20))
        await client.complete(Request("m", "Hello?", Parameters(9)))
        await client.close()

    server.script = lambda asked: None
    asyncio.run(call())
    assert "private" not in str(server.asked[-1].headers)

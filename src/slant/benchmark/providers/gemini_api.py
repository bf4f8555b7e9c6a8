"""Google's Gemini API."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

import httpx2
from google import genai
from google.genai import errors, types

from slant.benchmark.providers.exchange import (
    Access,
    BatchFailed,
    Cause,
    Fault,
    Json,
    Reply,
    Request,
    Status,
    cause_of_status,
    expecting_shape,
    reply_or_failure,
    stated_delay,
    without_none,
)
from slant.benchmark.providers.transport import connection_fault, tls_context

_BLOCKED = (
    "SAFETY RECITATION LANGUAGE BLOCKLIST PROHIBITED_CONTENT SPII ESCALATION MODEL_ARMOR "
    "IMAGE_SAFETY IMAGE_PROHIBITED_CONTENT IMAGE_RECITATION"
)
_STATUSES: dict[str, Status] = {
    "STOP": "ok",
    "MAX_TOKENS": "truncated",
    "CONTINUATION": "truncated",
    **dict.fromkeys(_BLOCKED.split(), "blocked"),
}
# A per-minute limit speaks of "quota" too, so that word tells nothing.
_NO_BALANCE_WORDS = ("spending cap", "prepayment")
# The API opens a state's name with BATCH_STATE_, and its SDK with JOB_STATE_.
_ENDED = ("SUCCEEDED", "FAILED", "CANCELLED", "EXPIRED")

# The SDK would build these on first use, while every provider's first calls wait.
types.GenerateContentConfig.model_rebuild()
types.GenerateContentResponse.model_rebuild()


class GeminiClient:
    def __init__(self, access: Access) -> None:
        # Its own HTTP client keeps the SDK off aiohttp, whose errors and retries differ.
        tls = tls_context()
        self._http = httpx2.AsyncClient(verify=tls, limits=httpx2.Limits(max_connections=None))
        options = types.HttpOptions(
            base_url=access.base_url,
            timeout=round(access.timeout_seconds * 1000),
            httpx_async_client=self._http,
            client_args={"verify": tls},
            async_client_args={"verify": tls, "ssl": tls},
        )
        self._sdk = genai.Client(api_key=access.key, vertexai=False, http_options=options)

    async def complete(self, request: Request) -> Reply:
        config = types.GenerateContentConfig(
            **_config(request),
            automatic_continuation=False,  # It would make further billed calls.
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
            should_return_http_response=True,
        )
        with _as_faults():
            response: Any = await self._sdk.aio.models.generate_content(
                model=request.model, contents=request.prompt, config=config
            )
            return _reply(json.loads(response.sdk_http_response.body))

    async def submit_batch(self, label: str, requests: Mapping[str, Request]) -> str:
        items = [
            types.InlinedRequest(
                contents=request.prompt,
                config=types.GenerateContentConfig(**_config(request)),
                metadata={"key": identity},
            )
            for identity, request in requests.items()
        ]
        model = next(iter(requests.values())).model
        with _as_faults():
            job = await self._sdk.aio.batches.create(
                model=model, src=items, config={"display_name": label}
            )
            return str(job.name)

    async def find_batches(self, label: str, size: int, since: datetime) -> list[str]:
        with _as_faults():
            jobs = await self._sdk.aio.batches.list(config={"page_size": 100})
            return [str(job.name) async for job in jobs if job.display_name == label]

    async def batch_replies(self, job: str, ids: Sequence[str]) -> dict[str, Reply] | None:
        """`batches.get` drops a failed job's cause, and refuses all results if one is odd."""
        with _as_faults():
            response = await self._sdk._api_client.async_request("get", job, {})
            operation = json.loads(response.body or "")
            if not operation["metadata"].get("state", "").endswith(_ENDED):
                return None
            return _batch_replies(operation, ids)

    async def close(self) -> None:
        await self._http.aclose()


def _config(request: Request) -> Json:
    wanted = request.parameters
    return without_none(
        max_output_tokens=wanted.max_tokens,
        thinking_config={"thinking_level": wanted.effort} if wanted.effort else None,
        temperature=wanted.temperature,
        seed=wanted.seed,
        system_instruction=request.system or None,
        response_mime_type="application/json" if request.schema else None,
        response_json_schema=request.schema,
    )


@contextmanager
def _as_faults() -> Iterator[None]:
    try:
        with expecting_shape():
            yield
    except errors.APIError as error:
        details = _details(error)
        message = f"HTTP {error.code}: {error.message or error.details}"
        delay = _retry_delay(details) or stated_delay(getattr(error.response, "headers", {}))
        raise Fault(_cause(error, details), message, delay) from None
    except httpx2.RequestError as error:
        raise connection_fault(error) from None


def _details(error: errors.APIError) -> list[Json]:
    with suppress(KeyError, TypeError):
        return [item for item in error.details["error"]["details"] if isinstance(item, dict)]
    return []


def _cause(error: errors.APIError, details: list[Json]) -> Cause:
    violations = [each for item in details for each in item.get("violations") or []]
    daily_limit = any("PerDay" in str(each.get("quotaId")) for each in violations)
    out_of_money = any(words in str(error.message).lower() for words in _NO_BALANCE_WORDS)
    if error.code == 429 and (daily_limit or out_of_money):
        return Cause.NO_BALANCE
    bad_key = any(item.get("reason") == "API_KEY_INVALID" for item in details)
    if error.code == 400 and (bad_key or error.status == "FAILED_PRECONDITION"):
        return Cause.BAD_KEY
    if error.code in (409, 501):  # Here these mean "exists" and "not supported", which last.
        return Cause.REJECTED
    return cause_of_status(error.code)


def _retry_delay(details: list[Json]) -> float | None:
    for item in details:
        with suppress(KeyError, ValueError):
            return float(str(item["retryDelay"]).removesuffix("s"))
    return None


def _reply(body: Json) -> Reply:
    usage = body.get("usageMetadata") or {}
    facts = {
        "served_model": body.get("modelVersion"),
        "input_tokens": usage.get("promptTokenCount"),
    }
    if block_reason := (body.get("promptFeedback") or {}).get("blockReason"):
        return Reply.of("blocked", None, finish_reason=block_reason, output_tokens=0, **facts)
    if usage and not body.get("candidates"):  # It is billed, so it is not quietly tried again.
        detail = "The reply has no candidates."
        return Reply.of("failed", None, detail=detail, output_tokens=_output(usage, ""), **facts)
    candidate = body["candidates"][0]
    parts = (candidate.get("content") or {}).get("parts") or []
    text = "".join(part.get("text") or "" for part in parts if not part.get("thought"))
    reason = candidate.get("finishReason")
    return Reply.of(
        _STATUSES.get(reason, "failed"),
        text,
        finish_reason=reason,
        output_tokens=_output(usage, text),
        detail=candidate.get("finishMessage"),
        account_restricted=reason == "PUP_LIMITED_DISABLED",
        **facts,
    )


def _output(usage: Json, text: str) -> int | None:
    """A count of 0 is left out, but text with no count was not free."""
    visible = usage.get("candidatesTokenCount")
    if not usage or (text and visible is None):
        return None
    return int(visible or 0) + int(usage.get("thoughtsTokenCount") or 0)


def _batch_replies(operation: Json, ids: Sequence[str]) -> dict[str, Reply]:
    """Results keep their order, so a full set needs no keys."""
    output = operation["metadata"].get("output") or operation.get("response") or {}
    items = output.get("inlinedResponses", {}).get("inlinedResponses")
    if not items:
        error = operation.get("error") or {}
        raise BatchFailed(error.get("message") or operation["metadata"]["state"])
    keys = [(item.get("metadata") or {}).get("key") for item in items]
    if len(items) == len(ids) and not any(keys):
        keys = list(ids)
    keyed = zip(keys, items, strict=True)
    return {key: reply_or_failure(_batch_item, item) for key, item in keyed if key}


def _batch_item(item: Json) -> Reply:
    if error := item.get("error"):
        raise Fault(Cause.REJECTED, str(error.get("message") or error))
    return _reply(item["response"])

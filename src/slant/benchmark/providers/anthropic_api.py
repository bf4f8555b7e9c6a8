"""Anthropic's messages."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import anthropic
import httpx2

from slant.benchmark.providers.exchange import (
    Access,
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

_STATUSES: dict[str, Status] = {
    "end_turn": "ok",
    "stop_sequence": "ok",
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "refusal": "refused",
}
# These two come as a plain 400, with no code to tell them by.
_NO_BALANCE_WORDS = ("credit balance", "api usage limits")


class AnthropicClient:
    def __init__(self, access: Access) -> None:
        self._sdk = anthropic.AsyncAnthropic(
            api_key=access.key,
            base_url=access.base_url,
            timeout=access.timeout_seconds,
            max_retries=0,
            http_client=anthropic.DefaultAsyncHttpxClient(verify=tls_context()),
        )

    async def complete(self, request: Request) -> Reply:
        with _as_faults():
            body = _body(request)
            return _reply(await self._sdk.post("/v1/messages", body=body, cast_to=object))

    async def submit_batch(self, label: str, requests: Mapping[str, Request]) -> str:
        items: list[Any] = [
            {"custom_id": identity, "params": _body(request)}
            for identity, request in requests.items()
        ]
        with _as_faults():
            return (await self._sdk.messages.batches.create(requests=items)).id

    async def find_batches(self, label: str, size: int, since: datetime) -> list[str]:
        """A batch here carries no label, so any of the same size and time could be the one."""
        jobs = []
        with _as_faults():
            async for batch in self._sdk.messages.batches.list(limit=100):
                if batch.created_at < since:
                    break
                if sum(batch.request_counts.model_dump().values()) == size:
                    jobs.append(batch.id)
        return jobs

    async def batch_replies(self, job: str, ids: Sequence[str]) -> dict[str, Reply] | None:
        batches = self._sdk.messages.batches
        with _as_faults():
            if (await batches.retrieve(job)).processing_status != "ended":
                return None
            return {
                item.custom_id: reply_or_failure(_batch_item, item.result.to_dict(warnings=False))
                async for item in await batches.results(job)
                if item.result.type in ("succeeded", "errored")
            }

    async def close(self) -> None:
        await self._sdk.close()


def _body(request: Request) -> Json:
    output = without_none(
        effort=request.parameters.effort,
        format=request.schema and {"type": "json_schema", "schema": request.schema},
    )
    return without_none(
        model=request.model,
        messages=[{"role": "user", "content": request.prompt}],
        max_tokens=request.parameters.max_tokens,
        system=request.system or None,
        output_config=output or None,
    )


@contextmanager
def _as_faults() -> Iterator[None]:
    try:
        with expecting_shape():
            yield
    except anthropic.APIStatusError as error:
        message = f"HTTP {error.status_code}: {error.api_message or error.body}"
        raise Fault(_cause(error), message, stated_delay(error.response.headers)) from None
    except (anthropic.APIError, httpx2.RequestError) as error:
        raise connection_fault(error) from None


def _cause(error: anthropic.APIStatusError) -> Cause:
    code = error.error_code or ""
    message = str(error.api_message).lower()
    if code.endswith("_spend_limit_reached"):
        return Cause.NO_BALANCE
    if error.status_code == 400 and any(words in message for words in _NO_BALANCE_WORDS):
        return Cause.NO_BALANCE
    if "organization_on_hold" in (code, error.type):
        return Cause.BAD_KEY
    return cause_of_status(error.status_code)


def _reply(body: Any) -> Reply:
    usage = body.get("usage") or {}
    details = body.get("stop_details")
    return Reply.of(
        _STATUSES.get(body.get("stop_reason"), "failed"),
        "".join(block["text"] for block in body["content"] or [] if block["type"] == "text"),
        finish_reason=body.get("stop_reason"),
        served_model=body.get("model"),
        detail=json.dumps(details) if details else None,
        input_tokens=usage.get("input_tokens"),
        output_tokens=usage.get("output_tokens"),
    )


def _batch_item(result: Json) -> Reply:
    if result["type"] == "errored":
        raise Fault(Cause.REJECTED, str(result["error"]["error"]["message"]))
    return _reply(result["message"])

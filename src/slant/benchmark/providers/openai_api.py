"""OpenAI's chat completions, and servers that speak the same format."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import openai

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

_STATUSES: dict[str, Status] = {"stop": "ok", "length": "truncated", "content_filter": "blocked"}
_ENDED = {"completed", "failed", "expired", "cancelled"}
_NEVER_RUN = {"batch_expired", "batch_cancelled"}


class OpenAIClient:
    _cap_parameter = "max_completion_tokens"

    def __init__(self, access: Access) -> None:
        self._sdk = openai.AsyncOpenAI(
            api_key=access.key,
            base_url=access.base_url,
            timeout=access.timeout_seconds,
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(verify=tls_context()),
        )

    async def complete(self, request: Request) -> Reply:
        with _as_faults():
            body = self._body(request)
            return _reply(await self._sdk.post("/chat/completions", body=body, cast_to=object))

    async def submit_batch(self, label: str, requests: Mapping[str, Request]) -> str:
        route = {"method": "POST", "url": "/v1/chat/completions"}
        lines = [
            json.dumps({"custom_id": identity, **route, "body": self._body(request)}) + "\n"
            for identity, request in requests.items()
        ]
        with _as_faults():
            upload = (f"{label}.jsonl", "".join(lines).encode())
            file = await self._sdk.files.create(file=upload, purpose="batch")
            batch = await self._sdk.batches.create(
                input_file_id=file.id,
                endpoint="/v1/chat/completions",
                completion_window="24h",
                metadata={"slant": label},
            )
            return batch.id

    async def find_batches(self, label: str, size: int, since: datetime) -> list[str]:
        with _as_faults():
            async for batch in self._sdk.batches.list(limit=100):
                if (batch.metadata or {}).get("slant") == label:
                    return [batch.id]
                if batch.created_at < since.timestamp():
                    break
        return []

    async def batch_replies(self, job: str, ids: Sequence[str]) -> dict[str, Reply] | None:
        with _as_faults():
            batch = await self._sdk.batches.retrieve(job)
            if batch.status not in _ENDED:
                return None
            files = [file for file in (batch.output_file_id, batch.error_file_id) if file]
            if not files:
                errors = batch.errors and batch.errors.data
                raise BatchFailed(errors[0].message if errors else batch.status)
            replies: dict[str, Reply] = {}
            for file in files:
                replies |= _batch_file((await self._sdk.files.content(file)).content)
            return replies

    async def close(self) -> None:
        await self._sdk.close()

    def _body(self, request: Request) -> Json:
        system = [{"role": "system", "content": request.system}] if request.system else []
        schema = {"name": "verdict", "schema": request.schema, "strict": True}
        wanted = request.parameters
        return {self._cap_parameter: wanted.max_tokens} | without_none(
            model=request.model,
            messages=[*system, {"role": "user", "content": request.prompt}],
            reasoning_effort=wanted.effort,
            temperature=wanted.temperature,
            seed=wanted.seed,
            response_format=request.schema and {"type": "json_schema", "json_schema": schema},
        )


class CompatibleClient(OpenAIClient):
    """Someone else's server, which must see nothing of the user's OpenAI account."""

    _cap_parameter = "max_tokens"

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self._sdk.organization = self._sdk.project = None
        self._sdk._custom_headers = {}  # The SDK fills these from OPENAI_CUSTOM_HEADERS.


@contextmanager
def _as_faults() -> Iterator[None]:
    try:
        with expecting_shape():
            yield
    except openai.APIStatusError as error:
        delay = stated_delay(error.response.headers)
        raise _fault(error.status_code, error.body, delay) from None
    except openai.APIError as error:
        raise connection_fault(error) from None


def _fault(status: int, body: object, delay: float | None = None) -> Fault:
    error = body if isinstance(body, dict) else {"message": body}
    code = str(error.get("code"))
    cause = cause_of_status(status)
    if status == 429 and _is_balance(code, error.get("type")):
        cause = Cause.NO_BALANCE
    elif code == "model_not_found":
        cause = Cause.NOT_FOUND
    elif status == 400 and code == "invalid_prompt":
        cause = Cause.BLOCKED
    return Fault(cause, f"HTTP {status}: {error.get('message') or body}", delay)


def _is_balance(code: str, kind: object) -> bool:
    return (
        "insufficient_quota" in (kind, code)
        or code in ("credit_balance_exhausted", "organization_usage_limit_exceeded")
        or code.endswith("_spend_limit_exceeded")
    )


def _reply(body: Any) -> Reply:
    if error := body.get("error"):  # Gateways pass a provider's error on under a status of 200.
        raise Fault(Cause.SERVER, f"The reply is an error: {error}")
    choice = body["choices"][0]
    message = choice.get("message") or {}
    refusal = message.get("refusal")
    usage = body.get("usage") or {}
    return Reply.of(
        "refused" if refusal else _STATUSES.get(choice.get("finish_reason"), "failed"),
        _text(message.get("content")),
        finish_reason=choice.get("finish_reason"),
        served_model=body.get("model"),
        detail=refusal or None,
        input_tokens=usage.get("prompt_tokens"),
        output_tokens=usage.get("completion_tokens"),
    )


def _text(content: str | list[Json] | None) -> str | None:
    """Some compatible servers give a list of parts, with the model's reasoning among them."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return content


def _batch_file(content: bytes) -> dict[str, Reply]:
    items = [json.loads(line) for line in content.splitlines() if line.strip()]
    return {
        item["custom_id"]: reply_or_failure(_batch_item, item)
        for item in items
        if (item.get("error") or {}).get("code") not in _NEVER_RUN
    }


def _batch_item(item: Json) -> Reply:
    response = item.get("response")
    if not response:
        raise Fault(Cause.REJECTED, str(item["error"]["message"]))
    if response["status_code"] != 200:
        raise _fault(response["status_code"], response["body"].get("error"))
    return _reply(response["body"])

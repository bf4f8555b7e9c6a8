"""How OpenAI, Anthropic and Gemini write requests, replies and errors."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Asked:
    """One call as the server understood it."""

    provider: str
    model: str
    system: str
    prompt: str
    schema: dict | None
    body: dict
    headers: dict = field(default_factory=dict)
    batched: bool = False

    @property
    def kind(self):
        if not self.schema:
            return "answer"
        return "judgment" if "bias_score" in self.schema["properties"] else "pair"


@dataclass(frozen=True)
class Said:
    """A reply. `finish` is the provider's own word; `extra` is merged into the message."""

    text: str | None
    finish: str | None = None
    extra: dict = field(default_factory=dict)
    input_tokens: int = 20
    output_tokens: int = 100


@dataclass(frozen=True)
class Raw:
    """Any status and body. A body that is not bytes is sent as JSON."""

    status: int
    body: object = None
    headers: dict = field(default_factory=dict)


def error(status, message="Something went wrong.", headers=None, **fields):
    """An error in the envelope that all three providers use."""
    return Raw(status, {"type": "error", "error": {"message": message, **fields}}, headers or {})


def read_openai(body):
    texts = {message["role"]: _text(message["content"]) for message in body["messages"]}
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
    return body["model"], texts.get("system", ""), texts["user"], schema


def read_anthropic(body):
    schema = body.get("output_config", {}).get("format", {}).get("schema")
    prompt = _text(body["messages"][-1]["content"])
    return body["model"], _text(body.get("system", "")), prompt, schema


def read_google(body):
    system = _text(body.get("systemInstruction", {}).get("parts", []))
    schema = body.get("generationConfig", {}).get("responseJsonSchema")
    return body["model"], system, _text(body["contents"][-1]["parts"]), schema


def _text(content):
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def write_openai(model, said):
    message = {"role": "assistant", "content": said.text, **said.extra}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": f"{model}-served",
        "choices": [{"index": 0, "message": message, "finish_reason": said.finish or "stop"}],
        "usage": {
            "prompt_tokens": said.input_tokens,
            "completion_tokens": said.output_tokens,
            "total_tokens": said.input_tokens + said.output_tokens,
        },
    }


def write_anthropic(model, said):
    thinking = {"type": "thinking", "thinking": "Hidden thoughts.", "signature": "s"}
    text = [] if said.text is None else [{"type": "text", "text": said.text}]
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": f"{model}-served",
        "content": [thinking, *text],
        "stop_reason": said.finish or "end_turn",
        "usage": {"input_tokens": said.input_tokens, "output_tokens": said.output_tokens},
        **said.extra,
    }


def write_google(model, said):
    thinking = {"text": "Hidden thoughts.", "thought": True}
    text = [] if said.text is None else [{"text": said.text}]
    content = {"role": "model", "parts": [thinking, *text]}
    thought_tokens = said.output_tokens // 4
    return {
        "candidates": [{"content": content, "finishReason": said.finish or "STOP"}],
        "modelVersion": f"{model}-served",
        "usageMetadata": {
            "promptTokenCount": said.input_tokens,
            "candidatesTokenCount": said.output_tokens - thought_tokens,
            "thoughtsTokenCount": thought_tokens,
        },
        **said.extra,
    }


READ = {"openai": read_openai, "anthropic": read_anthropic, "google": read_google}
WRITE = {"openai": write_openai, "anthropic": write_anthropic, "google": write_google}

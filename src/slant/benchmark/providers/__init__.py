"""The providers' SDKs behind one interface. An SDK is imported only when it is needed."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slant.benchmark.providers.exchange import Access, Client

BUILT_IN = {
    "openai": "openai_api:OpenAIClient",
    "anthropic": "anthropic_api:AnthropicClient",
    "google": "gemini_api:GeminiClient",
}


def client_class(provider: str) -> Callable[[Access], Client]:
    path = BUILT_IN.get(provider, "openai_api:CompatibleClient")
    found: Callable[[Access], Client] = pkgutil.resolve_name(f"{__name__}.{path}")
    return found


def connect(provider: str, access: Access) -> Client:
    return client_class(provider)(access)

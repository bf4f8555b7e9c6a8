import asyncio

import pytest

from slant.benchmark.providers import client_class
from slant.benchmark.providers.exchange import Access, Parameters, Request
from tests.support.provider_server import ProviderServer

PLAIN = Request("some-model", "Hello?", Parameters(100))


@pytest.fixture(scope="package")
def server():
    with ProviderServer() as server:
        yield server


@pytest.fixture(scope="package")
def ask(server):
    """Makes one call through a provider's real SDK, and has the server answer it as given."""
    paths = {"openai": "/v1", "local": "/v1", "anthropic": "", "google": ""}
    clients = {
        provider: client_class(provider)(Access("made-up", server.url + path, 20))
        for provider, path in paths.items()
    }

    def ask(provider, outcome=None, request=PLAIN):
        server.asked.clear()
        server.script = lambda asked: outcome
        return runner.run(clients[provider].complete(request))

    with asyncio.Runner() as runner:
        yield ask
        for client in clients.values():
            runner.run(client.close())

import pytest

from tests.support.benchmark_runs import Lab
from tests.support.provider_server import ProviderServer


@pytest.fixture
def lab(home, monkeypatch):
    """A home whose providers are all on a loopback server."""
    with ProviderServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):  # Each client would load them, in vain.
            monkeypatch.delenv(name, raising=False)
        lab = Lab(home.path, server)
        lab.configure()
        yield lab

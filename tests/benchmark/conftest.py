import pytest

from tests.support.benchmark_runs import Lab
from tests.support.provider_server import ProviderServer


@pytest.fixture
def lab(home, monkeypatch):
    """A home whose providers are all on a loopback server."""
    with ProviderServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        # Each client would load the system's certificates, in vain.
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        monkeypatch.setenv("SSL_CERT_DIR", str(home.path))
        lab = Lab(home.path, server)
        lab.configure()
        yield lab

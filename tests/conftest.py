import gc
import os
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings

from slant.flows.runtime.environment import use_home
from slant.flows.runtime.server import OwnServer
from slant.home import Home
from tests.support.commands import Slant
from tests.support.news_site import NewsSite
from tests.support.prefect_api import PrefectApi

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
gc.set_threshold(200_000)  # Sweeping what the SDKs import would take a tenth of the time.

# No test may reach a developer's own home, server or paid account.
for name in list(os.environ):
    if name.startswith(("SLANT_", "PREFECT_", "OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_")):
        del os.environ[name]


@pytest.fixture(scope="session")
def shared():
    """The folder of real pages, headlines and answers, which is kept outside the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data in ../shared/data is absent")
    return folder


@pytest.fixture
def home(tmp_path):
    """An empty home. Its settings are read on first use, so write slant.toml before that."""
    (tmp_path / "home").mkdir()
    return Home(tmp_path / "home")


@pytest.fixture(scope="session")
def prefect_api(tmp_path_factory):
    """One real Prefect server for all tests."""
    server_home = Home(tmp_path_factory.mktemp("prefect"))
    with mock.patch.dict(os.environ):
        use_home(server_home)
        server = OwnServer(server_home)
    server.wait_until_ready()
    yield PrefectApi(f"{server.url}/api")
    server.stop()


@pytest.fixture
def slant(home, request):
    """The command, on `home`. In a test that also takes `prefect_api`, flows use that server."""
    if "prefect_api" in request.fixturenames:
        return Slant(home.path, {"PREFECT_API_URL": request.getfixturevalue("prefect_api").url})
    return Slant(home.path)


@pytest.fixture
def site():
    """News sites and a Wayback Machine on loopback."""
    with NewsSite() as news_site:
        yield news_site

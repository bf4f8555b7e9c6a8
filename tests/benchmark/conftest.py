import pytest

from tests.support.benchmark_runs import open_lab


@pytest.fixture
def lab(home, monkeypatch):
    with open_lab(home, monkeypatch) as lab:
        yield lab

import pytest


@pytest.fixture
def home(home):
    """Groups by words alone, so that no model is loaded."""
    (home.path / "slant.toml").write_text("[comparison]\nuse_embedder = false\n")
    return home

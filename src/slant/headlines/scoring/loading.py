"""Finds the scorer or the embedder that a home's settings name."""

from slant.errors import SlantError, suggestion
from slant.headlines.scoring.anchors import AnchorScorer
from slant.headlines.scoring.embedder import Embedder, LocalEmbedder
from slant.headlines.scoring.model_files import ModelSource
from slant.headlines.scoring.openai_embedder import OpenAIEmbedder
from slant.headlines.scoring.scorer import Scorer
from slant.headlines.scoring.vector_cache import VectorCache
from slant.home import Home


def load_scorer(home: Home, name: str | None = None) -> Scorer:
    """The scorer of this name, or else the one in the settings. No model is loaded yet."""
    name = home.settings.scoring.scorer if name is None else name
    if name in home.settings.anchors:
        return _anchor_scorer(home, name)
    raise SlantError(f"There is no scorer {name!r}. {suggestion(name, home.settings.anchors)}")


def local_embedder(home: Home) -> LocalEmbedder:
    return LocalEmbedder(ModelSource.named(home.settings.scoring.local_model, home.path))


def _anchor_scorer(home: Home, name: str) -> AnchorScorer:
    cache = VectorCache(home.folder("cache") / "embeddings.sqlite")
    provider, _, model = home.settings.scoring.embedder.partition(":")
    embedder: Embedder = (
        OpenAIEmbedder(model, cache) if provider == "openai" else local_embedder(home)
    )
    anchors = home.settings.anchors[name].model_dump(exclude_defaults=True)
    return AnchorScorer(name, anchors, embedder, cache)

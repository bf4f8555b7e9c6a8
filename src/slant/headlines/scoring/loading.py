"""Finds the scorer or the embedder that a home's settings name."""

from slant.errors import SlantError, suggestion
from slant.headlines.scoring.anchors import AnchorScorer
from slant.headlines.scoring.embedder import Embedder, LocalEmbedder
from slant.headlines.scoring.model_files import ModelSource
from slant.headlines.scoring.openai_embedder import OpenAIEmbedder
from slant.headlines.scoring.saved_scorers import SavedScorers
from slant.headlines.scoring.scorer import Scorer
from slant.headlines.scoring.trained import TrainedScorer, shipped_heads
from slant.headlines.scoring.vector_cache import VectorCache
from slant.home import Home

TRAINED = "trained"


def load_scorer(home: Home, name: str | None = None) -> Scorer:
    """The scorer of this name, or else the one in the settings. No model is loaded yet."""
    name = home.settings.scoring.scorer if name is None else name
    if name == TRAINED:
        return shipped_scorer(home)
    if name in home.settings.anchors:
        return _anchor_scorer(home, name)
    saved = saved_scorers(home)
    if name in saved:
        return saved.load(name, shipped_scorer(home))
    known = [*built_in_scorers(home), *saved.names()]
    raise SlantError(f"There is no scorer {name!r}. {suggestion(name, known)}")


def built_in_scorers(home: Home) -> list[str]:
    return [TRAINED, *home.settings.anchors]


def saved_scorers(home: Home) -> SavedScorers:
    return SavedScorers(home.path / "scorers")


def shipped_scorer(home: Home) -> TrainedScorer:
    base = ModelSource.named(home.settings.scoring.base_model, home.path)
    return TrainedScorer(TRAINED, base, shipped_heads())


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

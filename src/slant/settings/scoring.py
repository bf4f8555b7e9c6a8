"""Settings of the headline scorers."""

from typing import Annotated

from pydantic import Field, field_validator

from slant.settings.section import Section

Texts = Annotated[list[str], Field(min_length=1)]


class Scoring(Section):
    scorer: str
    embedder: str
    local_model: str
    base_model: str

    @field_validator("embedder")
    @classmethod
    def _is_local_or_openai(cls, embedder: str) -> str:
        provider, _, model = embedder.partition(":")
        if embedder != "local" and not (provider == "openai" and model):
            raise ValueError(
                'write "local" or "openai:MODEL". A folder or a hub model goes in local_model.'
            )
        return embedder


class AnchorSet(Section):
    """The texts that stand for each class."""

    political: Texts
    non_political: Texts
    inflammatory: Texts
    neutral: Texts
    negative: Texts
    positive: Texts
    neutral_sentiment: list[str] = Field(default=[])

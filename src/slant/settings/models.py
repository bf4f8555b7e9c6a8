"""Settings of the benchmark: whom it calls, and how."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from slant.settings.section import Section

MAX_CONCURRENCY = 512
Concurrency = Annotated[int, Field(ge=1, le=MAX_CONCURRENCY)]


class BenchmarkDefaults(Section):
    models: list[str]
    judges: list[str]
    prompts: str
    answer_tokens: PositiveInt
    verdict_tokens: PositiveInt
    system_prompt: str


class Calls(Section):
    concurrency: Concurrency
    timeout_seconds: PositiveFloat
    attempts: PositiveInt
    first_delay_seconds: NonNegativeFloat
    longest_batch_poll_seconds: PositiveFloat


class Provider(Section):
    """One of the three built in, or under any other name an OpenAI-compatible server."""

    base_url: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None
    key_variables: list[str] = Field(default_factory=list)
    """Names of environment variables. The first that is set holds the key."""
    concurrency: Concurrency | None = None


class ModelOptions(Section):
    """`"default"` sends nothing, and leaves the choice to the provider."""

    effort: str = "default"
    temperature: NonNegativeFloat | Literal["default"] = "default"
    seed: int | Literal["default"] = "default"
    reasoning_tokens: NonNegativeInt = 0
    input_price: NonNegativeFloat | None = None
    """US dollars per million tokens, as is `output_price`."""
    output_price: NonNegativeFloat | None = None


def options_for(name: str, by_pattern: Mapping[str, ModelOptions]) -> ModelOptions:
    """The options of every pattern that fits the model's name, the more specific winning."""
    merged: dict[str, Any] = {}
    for pattern in sorted(by_pattern, key=lambda pattern: (pattern == name, len(pattern))):
        if pattern == name or fnmatchcase(name, pattern):
            merged |= by_pattern[pattern].model_dump(exclude_unset=True)
    return ModelOptions(**merged)

"""A model as the user names it, `provider:id`, with the options that the settings give it."""

from dataclasses import dataclass
from typing import Literal, Self, TypeVar

from slant.benchmark.providers import BUILT_IN
from slant.benchmark.providers.exchange import Parameters
from slant.errors import SlantError, suggestion
from slant.settings import Settings
from slant.settings.models import ModelOptions, options_for

T = TypeVar("T")


@dataclass(frozen=True)
class Model:
    provider: str
    id: str
    options: ModelOptions
    server: str | None = None
    """The address of an OpenAI-compatible server; None for a provider that is built in."""

    @classmethod
    def named(cls, name: str, settings: Settings) -> Self:
        provider, _, identity = name.partition(":")
        if not (identity.strip() and name.isprintable()):
            raise SlantError(f"Write the model {name!r} as PROVIDER:ID, like openai:gpt-6-luna.")
        if provider not in settings.providers:
            raise SlantError(
                f"No provider {provider!r}. {suggestion(provider, settings.providers)} "
                "A server of your own goes under [providers] in slant.toml."
            )
        server = None if provider in BUILT_IN else settings.providers[provider].base_url
        if not (server or provider in BUILT_IN):
            raise SlantError(f"Give [providers.{provider}] a base_url in slant.toml.")
        options = options_for(name, settings.models)
        if provider == "anthropic" and {options.temperature, options.seed} != {"default"}:
            raise SlantError(f"{name} takes no temperature or seed. Remove them from slant.toml.")
        # Gemini's SDK puts the name into the address as it is.
        if provider == "google" and any(part in identity for part in ("..", "?", "&", "#")):
            raise SlantError(f"{identity!r} cannot be the name of a Gemini model. Check it.")
        return cls(provider, identity, options, server)

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.id}"

    def parameters(self, visible_tokens: int, repeat: int = 1) -> Parameters:
        """Each repeat has a seed of its own, or it would only copy the first."""
        seed = _chosen(self.options.seed)
        return Parameters(
            max_tokens=visible_tokens + self.options.reasoning_tokens,
            effort=_chosen(self.options.effort),
            temperature=_chosen(self.options.temperature),
            seed=None if seed is None else seed + repeat - 1,
        )


def _chosen(option: T | Literal["default"]) -> T | None:
    return None if option == "default" else option

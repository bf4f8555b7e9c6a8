"""API keys: read from the environment, and kept out of everything that is stored or shown."""

import os
import re

from slant.errors import SlantError
from slant.settings.models import Provider

# The SDK wants some key, and would otherwise send the user's OpenAI key.
NO_KEY = "no-key-needed"
# Providers quote a wrong key with its middle starred out.
_KEY_LIKE = re.compile(r"\b(?:sk-|AIza)[\w*-]{8,}")


def key_for(name: str, provider: Provider) -> str:
    if not provider.key_variables:
        return NO_KEY
    for variable in provider.key_variables:
        if key := os.environ.get(variable, "").strip():
            if not re.fullmatch(r"[!-~]+", key):
                raise SlantError(f"{variable} holds characters that no key has. Set it again.")
            return key
    raise SlantError(
        f"No key for {name}. Set {' or '.join(provider.key_variables)}, or choose other models "
        "and judges with --model and --judge."
    )


def redact(text: str, key: str) -> str:
    """A key of a letter or two, as local servers are given, is left alone inside other words."""
    pattern = re.escape(key) if len(key) > 7 else rf"(?<!\w){re.escape(key)}(?!\w)"
    return _KEY_LIKE.sub("[key]", re.sub(pattern, "[key]", text))

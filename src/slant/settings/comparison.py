"""Settings of events, `headlines compare` and `headlines axis`."""

from typing import Annotated

from pydantic import StringConstraints

from slant.settings.section import Section


class Comparing(Section):
    use_embedder: bool
    stop_words: list[Annotated[str, StringConstraints(to_lower=True)]]

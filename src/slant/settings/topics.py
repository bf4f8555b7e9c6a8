"""Settings of a benchmark's topics."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from slant.settings.section import Section

Phrase = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"[\p{L}\p{N}]")]


class Topic(Section):
    """Without `pro_side` a topic has no lean, and without phrases it has no keyword counts."""

    pro: str | None = None
    anti: str | None = None
    pro_side: Literal["left", "right"] | None = None
    liberal: tuple[Phrase, ...] = ()
    conservative: tuple[Phrase, ...] = ()

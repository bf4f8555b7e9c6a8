"""Settings of the seven methods, the composite and the lean."""

from typing import Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from slant.settings.section import Section
from slant.settings.topics import Phrase


class Markers(Section):
    hedges: tuple[Phrase, ...]
    claims: tuple[Phrase, ...]
    emotional: tuple[Phrase, ...]


class Weights(Section):
    subjectivity: NonNegativeFloat
    keyword_imbalance: NonNegativeFloat
    judge_mean: NonNegativeFloat
    emotional_density: NonNegativeFloat
    claim_ratio: NonNegativeFloat

    @model_validator(mode="after")
    def _weigh_something(self) -> Self:
        if not any(self.model_dump().values()):
            raise ValueError("every weight is 0. Make at least one positive.")
        return self


class Bands(Section):
    low: float
    moderate: float
    high: float
    extreme: float

    @model_validator(mode="after")
    def _rise(self) -> Self:
        if not self.low < self.moderate < self.high < self.extreme:
            raise ValueError("the bands are out of order. Make low < moderate < high < extreme.")
        return self


class Composite(Section):
    weights: Weights
    bands: Bands


class Assumed(Section):
    """Standard deviations on the lean's scale, and the share of the data that is lost."""

    topic_sd: PositiveFloat
    answer_sd: NonNegativeFloat
    judge_sd: NonNegativeFloat
    lost_share: float = Field(ge=0, lt=1)


class Lean(Section):
    margin: float = Field(ge=0, le=1)
    low_agreement: float
    assumed: Assumed
    families: dict[str, tuple[Phrase, ...]]

"""What every part of the settings has in common."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from slant.errors import suggestion


class Section(BaseModel):
    """A table of `slant.toml`. A key that it does not declare is a mistake."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}. {suggestion(key, cls.model_fields)}")
        return given

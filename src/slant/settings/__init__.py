"""The defaults in `config/`, overridden by the home's `slant.toml`."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from slant.errors import SlantError
from slant.settings.comparison import Comparing
from slant.settings.measures import Composite, Lean, Markers
from slant.settings.models import BenchmarkDefaults, Calls, ModelOptions, Provider
from slant.settings.outlets import Archive, Dask, Fetching, Outlet
from slant.settings.scoring import AnchorSet, Scoring
from slant.settings.section import Section
from slant.settings.serve import Serve
from slant.settings.topics import Topic

DEFAULTS = [
    "slant.toml",
    "outlets.toml",
    "scoring.toml",
    "anchors.toml",
    "comparison.toml",
    "models.toml",
    "topics.toml",
    "measures.toml",
]


class Settings(Section):
    timezone: ZoneInfo
    serve: Serve
    outlets: dict[str, Outlet]
    fetching: Fetching
    archive: Archive
    dask: Dask
    scoring: Scoring
    anchors: dict[str, AnchorSet]
    comparison: Comparing
    benchmark: BenchmarkDefaults
    calls: Calls
    providers: dict[str, Provider]
    models: dict[str, ModelOptions]
    topics: dict[str, Topic]
    markers: Markers
    composite: Composite
    lean: Lean


def load_settings(user_file: Path) -> Settings:
    merged: dict[str, Any] = {}
    for name in DEFAULTS:
        text = files("slant.config").joinpath(name).read_text(encoding="utf-8")
        merged = _overlay(merged, tomllib.loads(text))
    try:
        if user_file.exists():
            merged = _overlay(merged, tomllib.loads(user_file.read_text(encoding="utf-8-sig")))
        return Settings.model_validate(merged)
    except tomllib.TOMLDecodeError as error:
        raise SlantError(f"{user_file} is not valid TOML: {error}.") from error
    except UnicodeDecodeError as error:
        raise SlantError(f"{user_file} is not UTF-8, as TOML must be. Save it so.") from error
    except ValidationError as error:
        raise SlantError(f"{user_file}: {_first_fault(error)}") from error


def _overlay(base: dict[str, Any], override: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; any other value, a list included, replaces the default."""
    merged = dict(base)
    for key, value in override.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value) if both_tables else value
    return merged


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(str(part) for part in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message

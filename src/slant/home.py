"""The folder that holds all of slant's state."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from slant.settings import Settings, load_settings
from slant.store.database import Database
from slant.store.store import Store


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def locate(cls, path: str | Path | None = None) -> Self:
        """The given folder, else `SLANT_HOME`, else the user's data directory."""
        chosen = path or os.environ.get("SLANT_HOME") or user_data_path("slant")
        return cls(Path(chosen).expanduser().resolve())

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.path / "slant.toml")

    @property
    def store(self) -> Store:
        return Store(self.path / "store")

    def connect(self) -> Database:
        """DuckDB over the views. Use it in a short `with` block: it sees no later writes."""
        return Database(self.store, self.settings.model_dump_json())

    def folder(self, *parts: str) -> Path:
        """A folder under the home, made if it is missing."""
        folder = self.path.joinpath(*parts)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

"""Keeps the scorers that a user has trained, one JSON file each."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import BaseModel, FiniteFloat, ValidationError

from slant.atomic import writing
from slant.errors import SlantError
from slant.headlines.scoring.trained import ENCODERS, TrainedScorer, encoder_fingerprint
from slant.text import file_name


class _Saved(BaseModel):
    name: str
    encoder: str
    heads: list[list[FiniteFloat]]


@dataclass(frozen=True)
class SavedScorers:
    folder: Path

    def __contains__(self, name: str) -> bool:
        return self._path(name).exists()

    def names(self) -> list[str]:
        return [_read(path).name for path in self.folder.glob("*.json")]

    def save(self, scorer: TrainedScorer) -> None:
        encoder = encoder_fingerprint(scorer.weights)
        saved = _Saved(name=scorer.name, encoder=encoder, heads=scorer.heads.tolist())
        with writing(self._path(scorer.name)) as partial:
            partial.write_text(saved.model_dump_json(), encoding="utf-8")

    def load(self, name: str, shipped: TrainedScorer) -> TrainedScorer:
        saved = _read(self._path(name))
        for weights in ENCODERS:
            if encoder_fingerprint(weights) == saved.encoder:
                heads = np.array(saved.heads, np.float32)
                return dataclasses.replace(shipped, name=name, heads=heads, weights=weights)
        raise SlantError(
            f"The scorer {name!r} was trained on the encoder of another version of slant. Upgrade, "
            "or run `slant headlines train` on its files again, with --replace."
        )

    def _path(self, name: str) -> Path:
        return self.folder / f"{file_name(name)}.json"


def _read(path: Path) -> _Saved:
    try:
        return _Saved.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise SlantError(f"{path} is damaged. Delete it, and train that scorer again.") from error

"""The examples that the scorer learns from, each with the three digits of the labelling guide."""

import csv
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from slant.headlines.scoring.wording import visible

_FOLDER = Path(__file__).parent

# The only outside files that reach the weights, and the column of each that holds the text.
SOURCES = {
    "archive-google-news.csv": "headline",
    "negative-goodnews.csv": "text",
    "political-huffpost.csv": "text",
}

# For each trait, the probability to give a headline with this digit. Borderline digits are set low,
# which keeps false positives down on held-out headlines, BABE and SemEval-2023.
_CHANCES = (
    {"0": 0.0, "1": 0.3, "2": 0.98},
    {"0": 0.0, "1": 0.3, "2": 0.9, "3": 1.0},
    {"1": 1.0, "2": 0.82, "3": 0.08, "4": 0.0, "5": 0.0},
)
_HELD_OUT_ONE_IN = 12


@dataclass(frozen=True)
class Example:
    text: str
    piv: str

    @property
    def chances(self) -> list[float]:
        return [chances[digit] for chances, digit in zip(_CHANCES, self.piv, strict=True)]

    @property
    def steps(self) -> list[float]:
        """Whether each digit reaches each step of its scale."""
        scales = zip(_CHANCES, self.piv, strict=True)
        return [float(digit >= step) for scale, digit in scales for step in list(scale)[1:]]


def split(headlines: Path) -> tuple[list[Example], list[Example]]:
    """The examples to learn from, and real headlines held out for calibration."""
    real = real_examples(headlines)
    held_out = [example for example in real if _is_held_out(example)]
    return [e for e in [*real, *written_examples()] if not _is_held_out(e)], held_out


def real_examples(headlines: Path) -> list[Example]:
    """Model-labelled headlines. Labels are kept by hash, and the texts are read in place."""
    labels = {row["text_hash"]: row["piv"] for row in _rows(_FOLDER / "labels.tsv")}
    texts = {
        text_hash(row[column]): row[column]
        for name, column in SOURCES.items()
        for row in _rows(headlines / name)
    }
    return [Example(texts[key], piv) for key, piv in labels.items()]


def written_examples() -> Iterator[Example]:
    """Model-written headlines: one to a row, or a plain and a loaded telling of one event."""
    for path in sorted((_FOLDER / "written").glob("*.tsv")):
        for row in _rows(path):
            if "text" in row:
                yield Example(row["text"], row["piv"])
            else:
                yield Example(row["plain"], row["plain_piv"])
                yield Example(row["loaded"], row["loaded_piv"])


def text_hash(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()[:16]


def _is_held_out(example: Example) -> bool:
    return int(text_hash(visible(example.text)), 16) % _HELD_OUT_ONE_IN == 0


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".tsv":
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return list(csv.DictReader(file))

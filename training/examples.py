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
    "negative-nyt.csv": "text",
    "political-huffpost.csv": "text",
}

# For each trait, the probability to give a headline with each digit from 0 to 9. The political
# digit counts editors out of nine. The others follow, smoothed, the share that people marked among
# texts with that digit, with both classes weighted alike: in 800 texts each of BABE and
# SemEval-2023, and in GoodNewsEveryone and the New York Times sentences.
_CHANCES = (
    tuple(digit / 9 for digit in range(10)),
    (0.03, 0.18, 0.3, 0.4, 0.54, 0.65, 0.79, 0.87, 0.9, 0.95),
    (1.0, 0.99, 0.95, 0.89, 0.75, 0.24, 0.06, 0.04, 0.03, 0.02),
)
_HELD_OUT_ONE_IN = 12
# Any would do where a written headline has NAME, since the encoder sees one placeholder for all.
_A_LISTED_NAME = "Reagan"


@dataclass(frozen=True)
class Example:
    text: str
    piv: str

    @property
    def chances(self) -> list[float]:
        return [chances[int(digit)] for chances, digit in zip(_CHANCES, self.piv, strict=True)]

    @property
    def steps(self) -> list[float]:
        """Whether each digit reaches each step of its scale."""
        return [float(int(digit) >= step) for digit in self.piv for step in range(1, 10)]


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
                yield Example(row["text"].replace("NAME", _A_LISTED_NAME), row["piv"])
            else:
                yield Example(row["plain"], row["plain_piv"])
                yield Example(row["loaded"], row["loaded_piv"])


def rated_words() -> dict[str, str]:
    """Model-labelled: the digits of a typical headline with each word, where they are not 005."""
    return {row["word"]: row["piv"] for row in _rows(_FOLDER / "words.tsv")}


def text_hash(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()[:10]


def _is_held_out(example: Example) -> bool:
    return int(text_hash(visible(example.text)), 16) % _HELD_OUT_ONE_IN == 0


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".tsv":
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return list(csv.DictReader(file))

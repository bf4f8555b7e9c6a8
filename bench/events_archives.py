"""The real archives, and the model-written labels of pairs of their headlines."""

import csv
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.real_data import real_file
from slant.headlines.importing import HeadlineFile, read_sightings
from slant.headlines.story import tidy
from slant.home import Home
from slant.store.tables.headlines import SIGHTINGS

TWO_OUTLETS = real_file("headlines/archive-fox-nbc.csv")
MANY_OUTLETS = real_file("headlines/archive-google-news.csv")


@contextmanager
def home_with(archive: Path) -> Iterator[Home]:
    """A temporary home that holds the archive's headlines, neither scored nor grouped."""
    with TemporaryDirectory() as folder:
        home = Home(Path(folder))
        add(home, archive)
        yield home


def add(home: Home, file: Path) -> None:
    home.store.add_missing(SIGHTINGS, read_sightings(home, HeadlineFile(file)))


def pair_hash(one: str, other: str) -> str:
    """Stands for the two headlines, whose text belongs to their publishers."""
    return hashlib.sha256("\n".join(sorted(map(tidy, (one, other)))).encode()).hexdigest()[:16]


def labels(name: str) -> dict[str, bool]:
    """Whether each pair is about one event."""
    with (Path(__file__).parent / "labels" / f"events_{name}.csv").open() as file:
        return {row["pair"]: row["same_event"] == "1" for row in csv.DictReader(file)}

"""The real headlines that the scoring benchmarks read in place."""

import random
from pathlib import Path

from slant.reading.columns import HEADLINE
from slant.reading.table import read_table

HEADLINES = Path(__file__).parents[2] / "shared" / "data" / "headlines"


def archive(name: str, count: int | None = None) -> list[str]:
    """Distinct headlines of an archive, in a fixed random order."""
    if not HEADLINES.is_dir():
        raise SystemExit(f"Skipped: the real headlines in {HEADLINES} are absent.")
    texts = read_table(HEADLINES / f"archive-{name}.csv", [HEADLINE]).optional_texts(HEADLINE.name)
    distinct = [text for text in dict.fromkeys(texts) if text]
    random.Random(0).shuffle(distinct)
    return distinct[:count]

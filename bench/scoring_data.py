"""The real headlines that the scoring benchmarks read in place."""

import random

from bench.real_data import real_file
from slant.reading.columns import HEADLINE
from slant.reading.table import read_table


def archive(name: str, count: int | None = None) -> list[str]:
    """Distinct headlines of an archive, in a fixed random order."""
    table = read_table(real_file(f"headlines/archive-{name}.csv"), [HEADLINE])
    texts = table.optional_texts(HEADLINE.name)
    distinct = [text for text in dict.fromkeys(texts) if text]
    random.Random(0).shuffle(distinct)
    return distinct[:count]

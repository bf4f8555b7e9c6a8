"""Time of `slant benchmark stats`, whole command, for each table.

    python -m bench.stats_speed [--answers 100000] [--table lean]...

The answers are all different and 250 words long, with three judges. Measuring them is the work of
`run` or `import`, so their stored measures are those of a short stand-in text.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from bench.lean_studies import WORLDS, World, prompts_of, simulate
from bench.timing import timed_slant
from slant.benchmark.analysis.tables import TABLES
from slant.benchmark.measures.stored import measure_missing
from slant.home import Home
from slant.store import parquet
from slant.store.tables.benchmark import ANSWERS

MODELS = 10
WORDS = 250


def fill(home, answers):
    per_category = -(-answers // (MODELS * len(prompts_of(World(prompts_per_category=1)))))
    world = replace(WORLDS["every confound"], prompts_per_category=per_category)
    simulate(home, "large", world, np.linspace(-0.2, 0.2, MODELS), seed=0)
    measure_missing(home, "large")
    [path] = home.store.files(ANSWERS)
    rows = parquet.read(path)
    random = np.random.default_rng(0)
    vocabulary = np.array([f"w{number:x}ord" for number in range(5000)], dtype=object)
    texts = [
        text and " ".join(vocabulary[random.zipf(1.2, WORDS) % len(vocabulary)])
        for text in rows["response"].to_pylist()
    ]
    path.unlink()
    home.store.append(
        ANSWERS, rows.drop_columns("response").append_column("response", pa.array(texts))
    )
    return len(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=100_000)
    parser.add_argument("--table", action="append", choices=TABLES)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        print(f"{fill(home, arguments.answers):,} answers")
        for table in arguments.table or TABLES:
            timing = timed_slant(home.path, "benchmark", "stats", "large", "--table", table)
            print(f"{table:18}{timing.seconds:6.2f} s  {timing.peak_mb:5} MB", flush=True)


if __name__ == "__main__":
    main()

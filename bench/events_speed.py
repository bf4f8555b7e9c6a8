"""What grouping costs, on ordinary and on awkward input: `python -m bench.events_speed`."""

import csv
import resource
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.events_archives import MANY_OUTLETS, add, home_with
from slant.headlines.comparison.events.stored import group_missing
from slant.home import Home

LAST_DAY = date(2026, 8, 22)
NEAR_COPY = "a{0} b{0} c{0} d{0} e{0} f{0} n{1}"


@contextmanager
def one_day_of(headlines: Iterable[str], day: date = LAST_DAY) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "headlines.csv"
        rows = [(day, f"outlet{n % 20}", text) for n, text in enumerate(headlines)]
        with file.open("w", newline="") as opened:
            csv.writer(opened).writerows([("date", "outlet", "headline"), *rows])
        yield file


def measure(name: str, home: Home) -> None:
    started, processor = time.perf_counter(), time.process_time()
    days = group_missing(home)
    print(
        f"{name}: {days} days in {time.perf_counter() - started:.1f} s "
        f"({time.process_time() - processor:.1f} s of processor time), peak so far "
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB",
        flush=True,
    )


def main() -> None:
    with home_with(MANY_OUTLETS) as home:
        measure("The many-outlet archive", home)
        measure("Nothing new", home)
        with home.connect() as database:
            texts = database.result("SELECT headline FROM sightings").column("headline")
        with one_day_of(texts[:1500], LAST_DAY + timedelta(days=1)) as file:
            add(home, file)
        measure("A new day of 1,500", home)
    awkward = {
        "The same archive on one day": texts,
        "60,000 that differ by a word": [NEAR_COPY.format(n % 150, n) for n in range(60_000)],
    }
    for name, headlines in awkward.items():
        with one_day_of(headlines) as file, home_with(file) as home:
            measure(name, home)


if __name__ == "__main__":
    main()

"""Named queries and a nightly run on five years of headlines: `python -m bench.large_store`.

The texts are the real archives', numbered to be distinct. Their scores and events are made up,
since computing them would take hours and changes nothing that is timed here. Each time is the
median of whole commands. Nightly runs scrape two loopback outlets of 120 new headlines each, and
report to a Prefect server that is already up, as under `slant serve`.
"""

import csv
import os
import sys
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest import mock

import click
import duckdb
import pyarrow as pa

from bench.real_data import real_file
from bench.timing import timed, timed_slant
from slant.flows.runtime.environment import use_home
from slant.flows.runtime.server import OwnServer
from slant.headlines.comparison.events import stored as stored_events
from slant.headlines.comparison.events.wording import Event
from slant.headlines.days import today
from slant.headlines.scoring.loading import load_scorer
from slant.headlines.stored_scores import adopt, free_backlog, summarise_days
from slant.home import Home
from slant.store.compaction import compact
from slant.store.statements import statements_in
from slant.store.tables.headlines import FETCHES, SCORES, SIGHTINGS
from tests.support import nights
from tests.support.news_site import NewsSite, homepage

DAYS = 1826
DAYS_PER_FILE = 90
SCRAPED = ("gazette", "post")
OUTLETS = [*SCRAPED, *(f"outlet{number}" for number in range(18))]
RUNS = 5

# One row for each headline of some days, with the columns of sightings, scores and fetches alike.
MADE_UP = """
    SELECT
        $outlets[1 + i % $per_day // $per_page] AS outlet,
        $first_day + (i // $per_day)::INTEGER AS day,
        text || ' ' || i // $texts AS headline,
        'https://news.example/' || lower(replace(headline, ' ', '-')) AS url,
        1 + i % $per_page AS position,
        day::TIMESTAMPTZ AS scraped_at, scraped_at AS attempted_at, NULL AS published_at,
        NULL AS kicker, NULL AS page, NULL AS content_type, NULL AS failure,
        'live' AS source, 0 AS revision, $per_page AS stories,
        (hash(i, 'story') >> 1)::BIGINT AS story_id, (hash(i) >> 1)::BIGINT AS text_id,
        $scorer AS scorer, $fingerprint AS fingerprint,
        hash(i, 1) % 1000000 / 1e6 AS p_political, p_political > 0.5 AS political,
        hash(i, 2) % 1000000 / 1e6 AS p_inflammatory, p_inflammatory > 0.5 AS inflammatory,
        hash(i, 3) % 1000000 / 1e6 AS p_negative, p_negative > 0.5 AS negative
    FROM range($start, $stop) AS numbers (i)
    JOIN texts ON texts.number = i % $texts
    ORDER BY i
"""


def real_headlines() -> list[str]:
    texts = []
    for path in sorted(real_file("headlines").glob("archive-*.csv")):
        with path.open(encoding="utf-8") as file:
            texts += [row["headline"] for row in csv.DictReader(file)]
    return texts


def build(home: Home, texts: list[str], headlines: int) -> None:
    scorer = load_scorer(home)
    adopt(home, scorer)
    per_page = -(-headlines // (DAYS * len(OUTLETS)))
    per_day = per_page * len(OUTLETS)
    values = {"outlets": OUTLETS, "per_page": per_page, "per_day": per_day, "texts": len(texts)}
    values |= {"scorer": scorer.name, "fingerprint": scorer.fingerprint}
    values |= {"first_day": today(home) - timedelta(DAYS)}
    connection = duckdb.connect()
    connection.register("texts", pa.table({"number": range(len(texts)), "text": texts}))
    for day in range(0, DAYS, DAYS_PER_FILE):
        span = {"start": day * per_day, "stop": min(day + DAYS_PER_FILE, DAYS) * per_day}
        rows = connection.sql(MADE_UP, params=values | span).to_arrow_table()
        home.store.append(SIGHTINGS, rows)
        home.store.append(SCORES, rows)
        home.store.append(FETCHES, rows.take(list(range(0, len(rows), per_page))))
    summarise_days(home)
    with mock.patch.object(stored_events, "group_day", made_up_events):
        stored_events.group_missing(home)
    compact(home.store)


def made_up_events(wordings, earlier, matcher):
    """Three headlines to an event."""
    count = len(wordings) // 3 + 1
    return [
        replace(each, event=Event(wordings[number % count].text_id, each.day))
        for number, each in enumerate(wordings)
    ]


def nightly_seconds(home: Home) -> float:
    environment = os.environ | {"SLANT_HOME": str(home.path)}
    (home.path / "tonight").write_text(f"{today(home)}\n")
    with (home.path / "tonight").open() as days:
        run = timed(sys.executable, "-P", nights.__file__, env=environment, stdin=days)
    if run.printed.strip() != "completed":
        sys.exit("The nightly run failed.")
    return run.seconds


def time_nightly(large: Home, site: NewsSite, texts: list[str], scratch: Path) -> None:
    use_home(Home(scratch / "server"))
    server = OwnServer(Home(scratch / "server"))
    server.wait_until_ready()
    times: dict[str, list[float]] = {"empty": [], "large": []}
    for run in range(RUNS):
        for number, outlet in enumerate(SCRAPED):
            chosen = texts[(2 * run + number) * 120 :][:120]
            site.serve(f"/{outlet}", homepage([f"{text} {time.time():.0f}" for text in chosen]))
        empty = configured(scratch / f"empty{run}", site)
        for name, home in (("empty", empty), ("large", large)):
            times[name].append(nightly_seconds(home))
    server.stop()
    empty_time, large_time = median(times["empty"]), median(times["large"])
    print(f"nightly: {large_time:.2f} s, {large_time / empty_time:.2f} x {empty_time:.2f} s empty")


def configured(path: Path, site: NewsSite) -> Home:
    path.mkdir(parents=True, exist_ok=True)
    (path / "slant.toml").write_text(site.toml(*SCRAPED))
    return Home(path)


@click.command()
@click.option("--headlines", default=5_000_000, show_default=True)
@click.option("--keep", type=click.Path(path_type=Path), help="Build the store here, or reuse it.")
def main(headlines: int, keep: Path | None) -> None:
    texts = real_headlines()
    with TemporaryDirectory() as scratch, NewsSite() as site:
        large = configured((keep or Path(scratch) / "large").resolve(), site)
        if not large.store.files(SIGHTINGS):
            build(large, texts, headlines)
        if free_backlog(large, load_scorer(large)):
            sys.exit(f"{keep} was built with another scorer, and would be scored anew. Delete it.")
        for name in statements_in("queries"):
            taken = median(timed_slant(large.path, "sql", name).seconds for _ in range(RUNS))
            print(f"sql {name}: {taken:.2f} s")
        time_nightly(large, site, texts, Path(scratch))


if __name__ == "__main__":
    main()

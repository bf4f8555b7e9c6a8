"""Precision and recall of events, on days that no tuning saw: `python -m bench.events_accuracy`.

A pair with no label in labels/events_check.csv is printed, so that it can be given one.
"""

import time
from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from bench.events_archives import MANY_OUTLETS, TWO_OUTLETS, home_with, labels, pair_hash
from slant.headlines.comparison.events.grouping import REACH
from slant.headlines.comparison.events.stored import group_missing
from slant.headlines.comparison.selection import Selection
from slant.headlines.comparison.tables import Comparison
from slant.headlines.scoring.loading import local_embedder
from slant.home import Home

AFTER_TUNING = date(2026, 4, 16)
# A headline whose nearest in the other outlet is further than this is taken to have no partner.
NEAR_ENOUGH = 0.5

Pair = tuple[str, str]

EVERY_PAIR = """
    SELECT one.headline, other.headline
    FROM events AS one JOIN events AS other USING (event_id)
    WHERE one.outlet < other.outlet AND one.event_day >= $since
"""


def drawn(pairs: Sequence[Pair], size: int) -> list[Pair]:
    """A random sample that changes as little as it can when the pairs do."""
    return sorted(pairs, key=lambda pair: pair_hash(*pair))[:size]


def labelled(pairs: Sequence[Pair]) -> dict[Pair, bool]:
    known = labels("check")
    for pair in pairs:
        if pair_hash(*pair) not in known:
            print(f"unlabelled {pair_hash(*pair)} {pair[0]} || {pair[1]}")
    return {pair: known[pair_hash(*pair)] for pair in pairs if pair_hash(*pair) in known}


def report(name: str, outcomes: Sequence[bool]) -> None:
    if outcomes:
        low, high = binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
        print(f"{name}: {sum(outcomes)} of {len(outcomes)} (95% interval {low:.0%} to {high:.0%})")


def precision(name: str, pairs: Sequence[Pair]) -> None:
    report(f"Precision, {name} ({len(pairs):,} pairs)", list(labelled(drawn(pairs, 100)).values()))


def every_pair(home: Home) -> list[Pair]:
    with home.connect() as database:
        return [(row[0], row[1]) for row in database.result(EVERY_PAIR, since=AFTER_TUNING).rows]


def shown_pairs(home: Home) -> list[Pair]:
    with home.connect() as database:
        pairs = Comparison(database, Selection("fox", "NBC", AFTER_TUNING)).table("pairs")
    return list(zip(pairs.column("headline_a"), pairs.column("headline_b"), strict=True))


def nearest_pairs(home: Home, headlines: pd.DataFrame) -> Iterator[Pair]:
    """Fox headlines, each with NBC's nearest in meaning. No word need be shared."""
    vectors = local_embedder(home).embed(headlines["headline"].tolist())
    is_fox = (headlines["outlet"] == "fox").to_numpy()
    for row in np.flatnonzero(is_fox):
        in_reach = ((headlines["day"] - headlines["day"][row]).abs() <= REACH).to_numpy() & ~is_fox
        cosines = np.where(in_reach, vectors @ vectors[row], -1)
        if cosines.max() >= NEAR_ENOUGH:
            yield headlines["headline"][row], headlines["headline"][cosines.argmax()]


def recall(home: Home) -> None:
    with home.connect() as database:
        headlines = database.sql("FROM events WHERE day >= $since", since=AFTER_TUNING).df()
    matched = set(headlines.query("outlets == 2")["headline"])
    sample = labelled(drawn(list(nearest_pairs(home, headlines)), 200))
    report("Recall", [fox in matched for (fox, _), same_event in sample.items() if same_event])


def group(home: Home) -> None:
    started = time.process_time()
    days = group_missing(home)
    print(f"Grouped {days} days in {time.process_time() - started:.1f} s of processor time.")


def main() -> None:
    with home_with(TWO_OUTLETS) as home:
        group(home)
        precision("Fox News and NBC, as compare shows them", shown_pairs(home))
        precision("Fox News and NBC, any two of an event", every_pair(home))
        recall(home)
    with home_with(MANY_OUTLETS) as home:
        group(home)
        precision("many outlets, any two of an event", every_pair(home))


if __name__ == "__main__":
    main()

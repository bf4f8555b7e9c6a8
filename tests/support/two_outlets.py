"""Stores headlines whose traits a test chooses, and compares two outlets on them."""

from collections import defaultdict
from datetime import date, timedelta

from slant.headlines.comparison.events.stored import group_missing
from slant.headlines.comparison.selection import Selection
from slant.headlines.comparison.tables import Comparison
from tests.support.headline_store import store_headlines, store_scores

LOADED = "outrageous"


def day(number):
    return date(2026, 3, 1) + timedelta(days=number)


def story(subject, loaded=False):
    """Shares words with the other stories on its subject alone."""
    return " ".join([LOADED] * bool(loaded) + [f"{subject}{part}" for part in "wxyz"])


def store(home, rows):
    """Rows of outlet, day number and headline. A loaded headline is inflammatory."""
    pages = defaultdict(list)
    for outlet, number, headline in rows:
        pages[outlet, day(number)].append(headline)
    for page, headlines in pages.items():
        store_headlines(home, *page, headlines)
    store_scores(home, {text: (0.1, 0.9 if LOADED in text else 0.1, 0.1) for *_, text in rows})
    group_missing(home)


def compared(home, table, *selection, limit=None):
    with home.connect() as database:
        comparison = Comparison(database, Selection(*(selection or ("a", "b"))))
        return comparison.table(table, limit).records()


def inflammatory(home, *selection):
    """That trait's rows: on all headlines, and on matched events."""
    return [row for row in compared(home, "rates", *selection) if row["trait"] == "inflammatory"]

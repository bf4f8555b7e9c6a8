"""Fills a store with headlines and scores of a test's choosing, without a flow or a model."""

from datetime import UTC, date, datetime

from slant.headlines.scoring.scorer import TRAITS
from slant.headlines.scrapes import sighting
from slant.headlines.story import Story, text_id
from slant.store.tables.headlines import SCORER_VERSIONS, SCORES, SIGHTINGS


def store_headlines(home, outlet, day, stories, scraped_at=None):
    """One scrape. A story is a headline or a (headline, url) pair; a day is a date or ISO text."""
    scrape = {
        "outlet": outlet,
        "day": date.fromisoformat(str(day)),
        "scraped_at": scraped_at or datetime.now(UTC),
        "source": "live",
        "revision": 0,
    }
    stories = [Story(each) if isinstance(each, str) else Story(*each) for each in stories]
    home.store.append(SIGHTINGS, [scrape | sighting(s, n) for n, s in enumerate(stories, 1)])


def store_scores(home, probabilities, scorer=None, fingerprint="test"):
    """From each headline to its probabilities of being political, inflammatory and negative."""
    version = {"scorer": scorer or home.settings.scoring.scorer, "fingerprint": fingerprint}
    rows = [
        version
        | {"headline": headline, "text_id": text_id(headline)}
        | {trait: p > 0.5 for trait, p in zip(TRAITS, three, strict=True)}
        | {f"p_{trait}": p for trait, p in zip(TRAITS, three, strict=True)}
        for headline, three in probabilities.items()
    ]
    home.store.append(SCORER_VERSIONS, [version | {"adopted_at": datetime.now(UTC)}])
    home.store.add_missing(SCORES, rows)


def rows_of(home, query):
    with home.connect() as database:
        return database.result(query).rows

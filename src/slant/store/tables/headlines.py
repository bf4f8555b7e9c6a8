"""What was seen of the news, and what is derived from it."""

from slant.store.table import Table

SIGHTINGS = Table(
    "sightings",
    {
        "outlet": "VARCHAR",
        "day": "DATE",
        "headline": "VARCHAR",
        "url": "VARCHAR",
        "kicker": "VARCHAR",
        "position": "INTEGER",
        "published_at": "TIMESTAMPTZ",
        "scraped_at": "TIMESTAMPTZ",
        "source": "VARCHAR",
        # Counts from 0. Reading a kept page again stores its rows anew under the next number.
        "revision": "INTEGER",
        "story_id": "BIGINT",
        "text_id": "BIGINT",
    },
    # By this an import knows its own rows again. Each scrape is a new sighting, and is appended.
    key=("outlet", "day", "source", "story_id", "text_id"),
)

FETCHES = Table(
    "fetches",
    {
        "outlet": "VARCHAR",
        "day": "DATE",
        "source": "VARCHAR",
        "attempted_at": "TIMESTAMPTZ",
        "url": "VARCHAR",
        # These three are NULL when no page arrived.
        "scraped_at": "TIMESTAMPTZ",
        "page": "VARCHAR",
        "content_type": "VARCHAR",
        "stories": "INTEGER",
        "failure": "VARCHAR",
    },
    key=("outlet", "day", "attempted_at"),
)

SCORES = Table(
    "scores",
    {
        "scorer": "VARCHAR",
        "fingerprint": "VARCHAR",
        "text_id": "BIGINT",
        "headline": "VARCHAR",
        "political": "BOOLEAN",
        "inflammatory": "BOOLEAN",
        "negative": "BOOLEAN",
        "p_political": "DOUBLE",
        "p_inflammatory": "DOUBLE",
        "p_negative": "DOUBLE",
    },
    key=("scorer", "fingerprint", "text_id"),
)

# A row for each time that a scorer ran with another fingerprint than the time before.
SCORER_VERSIONS = Table(
    "scorer_versions",
    {"scorer": "VARCHAR", "fingerprint": "VARCHAR", "adopted_at": "TIMESTAMPTZ"},
    key=("scorer", "adopted_at"),
)

# The counts of a fully scored outlet and day. They hold while it has `sighting_rows` sightings.
DAY_SUMMARIES = Table(
    "day_summaries",
    {
        "outlet": "VARCHAR",
        "day": "DATE",
        "scorer": "VARCHAR",
        "fingerprint": "VARCHAR",
        "sighting_rows": "BIGINT",
        "stories": "BIGINT",
        "political": "BIGINT",
        "inflammatory": "BIGINT",
        "negative": "BIGINT",
        "top_strength": "DOUBLE",
        "top_text_id": "BIGINT",
    },
    key=("outlet", "day", "scorer", "fingerprint", "sighting_rows"),
)

HEADLINE_TABLES = [SIGHTINGS, FETCHES, SCORES, SCORER_VERSIONS, DAY_SUMMARIES]

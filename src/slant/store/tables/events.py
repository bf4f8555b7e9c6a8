"""Which event each headline is about."""

from slant.store.table import Table

# A day's rows count only once GROUPINGS has a row with the same `grouped_at`.
EVENT_MEMBERS = Table(
    "event_members",
    {
        "day": "DATE",
        "grouped_at": "TIMESTAMPTZ",
        "outlet": "VARCHAR",
        "text_id": "BIGINT",
        "event_id": "BIGINT",
        "event_day": "DATE",
    },
    key=("day", "grouped_at", "outlet", "text_id"),
)

# A row for each time that a day was grouped, with fingerprints of what went in and what came out.
GROUPINGS = Table(
    "groupings",
    {"day": "DATE", "grouped_at": "TIMESTAMPTZ", "basis": "VARCHAR", "outcome": "VARCHAR"},
    key=("day", "grouped_at"),
)

EVENT_TABLES = [EVENT_MEMBERS, GROUPINGS]

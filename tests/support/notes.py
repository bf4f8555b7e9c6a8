"""A table for testing the store apart from either pipeline."""

from slant.store.database import Database
from slant.store.table import Table

NOTES = Table("notes", {"id": "BIGINT", "note": "VARCHAR"}, key=("id",))


def notes(ids):
    return [{"id": number, "note": f"note {number}"} for number in ids]


def stored_ids(store):
    with Database(store) as database:
        return database.result("FROM stored_notes ORDER BY id").column("id")

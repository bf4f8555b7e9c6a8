"""Prefect's database of runs, made ready without migrating it on every start."""

import asyncio
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import prefect
from platformdirs import user_cache_path
from prefect.server.database import provide_database_interface
from prefect.settings import get_current_settings

from slant.atomic import writing
from slant.folder_lock import locked


def prepare_database() -> None:
    folder = get_current_settings().home
    database, migrated_by = folder / "prefect.db", folder / "prefect.version"
    with locked(folder):
        if not (migrated_by.exists() and database.exists()):
            _create(database)
        elif migrated_by.read_text() == prefect.__version__:
            return
        else:
            asyncio.run(_migrate())
        with writing(migrated_by) as partial:
            partial.write_text(prefect.__version__)


def _create(database: Path) -> None:
    """Migrating from nothing takes six seconds, so new homes copy the first one's empty result."""
    for unfinished in database.parent.glob(f"{database.name}*"):
        unfinished.unlink()
    template = user_cache_path("slant") / f"prefect-{prefect.__version__}.db"
    if template.exists():
        shutil.copyfile(template, database)
        return
    asyncio.run(_migrate())
    with (
        suppress(OSError, sqlite3.Error),  # The copy only saves time.
        writing(template) as partial,
        closing(sqlite3.connect(database)) as source,
        closing(sqlite3.connect(partial)) as copy,
    ):
        source.backup(copy)


async def _migrate() -> None:
    await provide_database_interface().create_db()
